//! What the statistics are told of a counted game.

use gomoku_engine::Level;
use gomoku_rules::{Color, Rule, Timestamp};

use crate::players::PlayerId;

pub struct GameResult {
    /// The game's id, for the rating history.
    pub game: String,
    pub rule: Rule,
    pub rated: bool,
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
    Ai(Level),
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
