use std::time::Duration;

use gomoku_rules::{Deadlines, Size, Start, TimeControl, Timestamp, referee::Terms};
use serde::{Deserialize, Serialize};

use crate::games::{self, GameId, NewGame, SeatSpec, StartPosition, wire::words::Opening};

/// A seek, as its player sees it.
pub struct Seek {
    pub id: String,
    /// Once it is matched.
    pub game: Option<GameId>,
    pub expires_at: Timestamp,
}

/// The game that is sought, with every default filled in. Two seeks match if these are equal.
#[derive(Serialize, Deserialize)]
pub struct Settings {
    pub rule: String,
    pub size: u8,
    pub opening: Opening,
    /// The initial time and the increment.
    pub clock_s: Option<[u64; 2]>,
    pub first_move_s: u64,
    pub move_s: Option<u64>,
    pub rated: bool,
}

impl Settings {
    pub fn new_game(&self) -> games::Result<NewGame> {
        let start = Start {
            rule: self.rule.parse().map_err(games::Error::invalid)?,
            size: Size::new(self.size).map_err(games::Error::invalid)?,
            ..Start::default()
        };
        let clock = self.clock_s.map(|times| times.map(Duration::from_secs));
        let mut deadlines = Deadlines::default();
        deadlines.first_move = Some(Duration::from_secs(self.first_move_s));
        deadlines.each_move = self.move_s.map(Duration::from_secs);
        Ok(NewGame {
            start: StartPosition { start, moves: Vec::new() },
            terms: Terms::new(
                self.opening.into(),
                clock.map(|[initial, increment]| TimeControl { initial, increment }),
            ),
            deadlines,
            seats: [SeatSpec::Open, SeatSpec::Open],
            seed: None,
            rated: self.rated,
            public: false,
        })
    }
}
