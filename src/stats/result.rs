//! What the statistics are told of a counted game.

use gomoku_engine::Strength;
use gomoku_rules::{Color, OpeningName, Reason, Rule, Timestamp};

use crate::players::PlayerId;

pub struct GameResult {
    /// The game's id.
    pub game: String,
    pub rule: Rule,
    pub rated: bool,
    /// Whether each seat has acted. Otherwise nobody's rating changes.
    pub contested: bool,
    pub reason: Reason,
    pub opening: Option<OpeningName>,
    pub plies: usize,
    pub created_at: Timestamp,
    pub ended_at: Timestamp,
    pub sides: [Side; 2],
}

#[derive(Clone, Copy)]
pub struct Side {
    pub competitor: Competitor,
    pub color: Color,
    pub result: PlayerResult,
}

#[derive(Clone, Copy)]
pub enum Competitor {
    Player(PlayerId),
    /// It counts in records as its nearest level, and in ratings at its own rating.
    Ai(Strength),
    /// A person who has no record.
    Nameless,
}

/// How a counted game went for one side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlayerResult {
    Win,
    Loss,
    Draw,
}
