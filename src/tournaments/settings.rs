//! What the organiser chooses, with every default filled in. It is stored as JSON.

use serde::{Deserialize, Serialize};

use crate::games::Arrangement;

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
    pub game: Option<Arrangement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum System {
    Swiss,
    RoundRobin,
}

impl Settings {
    pub const fn is_online(&self) -> bool {
        self.game.is_some()
    }
}
