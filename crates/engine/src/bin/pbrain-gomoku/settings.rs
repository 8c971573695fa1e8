//! What the manager says with `INFO`.

use std::{num::NonZeroUsize, time::Duration};

use gomoku_engine::Limits;
use gomoku_rules::Rule;

const MEGABYTE: usize = 1 << 20;
/// What the engine needs besides its transposition table.
const OVERHEAD: usize = 16 * MEGABYTE;
/// A match's time is spread as if this many moves were always still to come.
const MOVES_TO_GO: u32 = 18;
/// One part in this many of a move's time is kept back, for the pipe and the scheduler.
const RESERVE_PARTS: u32 = 20;
/// At least this much is, where the time has room for it.
const LEAST_RESERVE: Duration = Duration::from_millis(10);

pub struct Settings {
    pub rule: Rule,
    turn: Duration,
    /// Whether the match has a time limit.
    timed_match: bool,
    time_left: Option<Duration>,
    memory: Option<usize>,
    nodes: Option<u64>,
    threads: NonZeroUsize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::Freestyle,
            turn: Duration::from_secs(5),
            timed_match: true,
            time_left: None,
            memory: None,
            nodes: None,
            threads: NonZeroUsize::MIN,
        }
    }
}

impl Settings {
    /// The protocol has a brain ignore what it does not understand.
    pub fn apply(&mut self, key: &str, value: &str) {
        let Ok(number) = value.parse::<i64>() else { return };
        let number = u64::try_from(number).unwrap_or(0);
        let limit = (number > 0).then_some(number);
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn = Duration::from_millis(number),
            "timeout_match" => {
                self.timed_match = limit.is_some();
                self.time_left = limit.map(Duration::from_millis);
            }
            "time_left" => self.time_left = Some(Duration::from_millis(number)),
            "max_memory" => self.memory = limit.and_then(|bytes| bytes.try_into().ok()),
            "max_node" => self.nodes = limit,
            "thread_num" => {
                self.threads = usize::try_from(number.min(256))
                    .ok()
                    .and_then(NonZeroUsize::new)
                    .unwrap_or(NonZeroUsize::MIN);
            }
            "rule" if number & 8 != 0 => self.rule = Rule::Caro,
            "rule" if number & 4 != 0 => self.rule = Rule::Renju,
            "rule" if number & 1 != 0 => self.rule = Rule::Standard,
            "rule" => self.rule = Rule::Freestyle,
            _ => {}
        }
    }

    /// As large as the time can fill and the memory allows.
    pub fn table_bytes(&self) -> usize {
        let useful = usize::try_from(self.turn.as_secs().clamp(1, 16)).unwrap_or(1) * 8 * MEGABYTE;
        self.memory
            .map_or(useful, |memory| useful.min(memory.saturating_sub(OVERHEAD).max(MEGABYTE / 4)))
    }

    /// The limits for a move on which `spent` has gone already.
    pub fn limits(&self, spent: Duration) -> Limits {
        let time = match self.time_left {
            Some(left) if self.timed_match => self.turn.min(left / MOVES_TO_GO),
            _ => self.turn,
        };
        let reserve = (time / RESERVE_PARTS).max(LEAST_RESERVE.min(time / 4));
        let limits =
            Limits::default().time(time.saturating_sub(reserve + spent)).threads(self.threads);
        match self.nodes {
            Some(nodes) => limits.nodes(nodes),
            None => limits,
        }
    }

    /// Keeps the match's time for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }
}
