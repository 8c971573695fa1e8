//! What the manager says with `INFO`.

use std::{num::NonZeroUsize, time::Duration};

use gomoku_engine::Limits;
use gomoku_rules::Rule;

use crate::Outcome;

const MEGABYTE: usize = 1 << 20;
/// What the engine needs besides its transposition table.
const OVERHEAD: usize = 16 * MEGABYTE;
/// The bytes of table for each millisecond of a move.
const TABLE_RATE: usize = 8 << 10;
/// A match's time is spread as if this many moves were always still to come.
const MOVES_TO_GO: u32 = 18;
/// One part in this many of a move's time is kept back, for the pipe and the scheduler.
const RESERVE_PARTS: u32 = 20;
/// At least this much is, where the time has room for it.
const LEAST_RESERVE: Duration = Duration::from_millis(10);

// The flags of `INFO rule`.
const EXACTLY_FIVE: u64 = 1;
const RENJU: u64 = 4;
const CARO: u64 = 8;
/// Gomocup has this flag for a continuous game, which is not supported.
const YIXIN_RENJU: u64 = 2;

pub struct Settings {
    /// The number in `INFO rule`.
    rule: u64,
    turn: Duration,
    /// Whether the match has a time limit.
    timed_match: bool,
    time_left: Option<Duration>,
    memory: Option<usize>,
    depth: Option<u8>,
    nodes: Option<u64>,
    threads: NonZeroUsize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: 0,
            turn: Duration::from_secs(5),
            timed_match: true,
            time_left: None,
            memory: None,
            depth: None,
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
            "max_depth" => self.depth = limit.and_then(|plies| plies.try_into().ok()),
            "max_node" => self.nodes = limit,
            "thread_num" => {
                self.threads = usize::try_from(number.min(256))
                    .ok()
                    .and_then(NonZeroUsize::new)
                    .unwrap_or(NonZeroUsize::MIN);
            }
            "rule" => self.rule = number,
            _ => {}
        }
    }

    /// `INFO` has no answer, so a rule that cannot be played is refused when a move is asked for.
    pub fn rule(&self) -> Outcome<Rule> {
        let has = |flag| self.rule & flag != 0;
        if has(CARO) && !has(EXACTLY_FIVE) {
            Err("caro in which six also win is not supported; send INFO rule 9".into())
        } else if has(CARO) {
            Ok(Rule::Caro)
        } else if has(RENJU) || self.rule == YIXIN_RENJU {
            Ok(Rule::Renju)
        } else if has(EXACTLY_FIVE) {
            Ok(Rule::Standard)
        } else {
            Ok(Rule::Freestyle)
        }
    }

    /// As large as the time can fill and the memory allows. A larger one would only be slower.
    pub fn table_bytes(&self) -> usize {
        let useful =
            usize::try_from(self.turn.as_millis().clamp(256, 16_384)).unwrap_or(1) * TABLE_RATE;
        self.memory
            .map_or(useful, |memory| useful.min(memory.saturating_sub(OVERHEAD).max(MEGABYTE / 4)))
    }

    /// The limits for a move on which `spent` has gone already.
    pub fn limits(&self, spent: Duration) -> Limits {
        let mut limits =
            Limits::default().time(self.move_time().saturating_sub(spent)).threads(self.threads);
        if let Some(depth) = self.depth {
            limits = limits.depth(depth);
        }
        if let Some(nodes) = self.nodes {
            limits = limits.nodes(nodes);
        }
        limits
    }

    /// The limits for weighing an opening, which leave time for a move after it.
    pub fn judgement_limits(&self) -> Limits {
        Limits::default().time(self.move_time() / 2)
    }

    fn move_time(&self) -> Duration {
        let time = match self.time_left {
            Some(left) if self.timed_match => self.turn.min(left / MOVES_TO_GO),
            _ => self.turn,
        };
        let reserve = (time / RESERVE_PARTS).max(LEAST_RESERVE.min(time / 4));
        time.saturating_sub(reserve)
    }

    /// Keeps the match's time for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        self.time_left = self.time_left.map(|left| left.saturating_sub(time));
    }
}
