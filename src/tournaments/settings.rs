//! What the organiser chooses, with every default filled in. It is stored as JSON.

use std::time::Duration;

use gomoku_rules::{Deadlines, Size, Start, TimeControl, referee::Terms};
use serde::{Deserialize, Serialize};

use crate::{
    games::{self, NewGame, SeatSpec, StartPosition, wire::words::Opening},
    http::words::Rule,
};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub name: String,
    pub system: System,
    /// In a round robin it follows the field. Finishing early lowers it.
    pub rounds: usize,
    /// Whether each round after the first starts when the last has ended.
    pub auto: bool,
    pub public: bool,
    /// There is none over the board.
    pub game: Option<GameSettings>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    Swiss,
    RoundRobin,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSettings {
    pub rule: Rule,
    pub size: u8,
    pub opening: Opening,
    /// The initial time and the increment.
    pub clock_s: Option<[u64; 2]>,
    pub first_move_s: u64,
    pub move_s: Option<u64>,
    pub rated: bool,
}

impl Settings {
    pub const fn is_online(&self) -> bool {
        self.game.is_some()
    }

    /// What each of the games is made from, if they are played online.
    pub fn new_game(&self) -> games::Result<Option<NewGame>> {
        self.game.as_ref().map(|game| game.new_game(self.public)).transpose()
    }
}

impl GameSettings {
    fn new_game(&self, public: bool) -> games::Result<NewGame> {
        let size = Size::new(self.size).map_err(games::Error::invalid)?;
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
            public,
        })
    }
}
