//! What the statistics are told of a counted game.

use gomoku_engine::Level;
use gomoku_rules::{Color, Rule, Timestamp};

use crate::players::Name;

pub struct GameResult<'a> {
    /// The game's id, for the rating history.
    pub game: String,
    pub rule: Rule,
    pub rated: bool,
    pub ended_at: Timestamp,
    pub sides: [Side<'a>; 2],
}

#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub competitor: Competitor<'a>,
    pub color: Color,
    pub result: PlayerResult,
}

#[derive(Clone, Copy)]
pub enum Competitor<'a> {
    Player(&'a Name),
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
