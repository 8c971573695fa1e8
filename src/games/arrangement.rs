//! The settings of a game that another feature makes for two players, as a seek or a tournament does.

use std::time::Duration;

use gomoku_rules::{Deadlines, Size, Start, TimeControl, referee::Terms};
use serde::{Deserialize, Serialize};

use super::{Error, NewGame, Result, SeatSpec, StartPosition, wire::words::Opening};
use crate::http::words::Rule;

/// Every default is filled in, so equal settings have equal JSON. That is how they are stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrangement {
    pub rule: Rule,
    pub size: u8,
    pub opening: Opening,
    /// The initial time and the increment.
    pub clock_s: Option<[u64; 2]>,
    pub first_move_s: u64,
    pub move_s: Option<u64>,
    pub rated: bool,
}

impl Arrangement {
    pub(super) fn new_game(&self) -> Result<NewGame> {
        let size = Size::new(self.size).map_err(Error::invalid)?;
        let start = Start { rule: self.rule.into(), size, ..Start::default() };
        let clock = self.clock_s.map(|times| times.map(Duration::from_secs));
        let clock = clock.map(|[initial, increment]| TimeControl { initial, increment });
        let mut deadlines = Deadlines::default();
        deadlines.first_move = Some(Duration::from_secs(self.first_move_s));
        deadlines.each_move = self.move_s.map(Duration::from_secs);
        Ok(NewGame {
            start: StartPosition { start, moves: Vec::new() },
            terms: Terms::new(self.opening.into(), clock),
            deadlines,
            seats: [SeatSpec::Open, SeatSpec::Open],
            seed: None,
            rated: self.rated,
            public: false,
        })
    }
}
