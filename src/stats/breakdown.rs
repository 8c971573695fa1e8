//! A player's counted games, in groups.

use gomoku_rules::{Rule, Timestamp};

use super::{calendar::Period, record::Tally};

/// Which games to count, and what to group them by.
#[derive(Debug, Clone, Copy)]
pub struct Breakdown {
    pub by: Dimension,
    /// A game dates from its creation.
    pub since: Option<Timestamp>,
    /// Exclusive.
    pub until: Option<Timestamp>,
    pub rule: Option<Rule>,
    pub rated: Option<bool>,
}

/// What the games of a group share. A game that has no such thing is in no group.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dimension {
    Period(Period),
    Opponent,
    AiLevel,
    Color,
    Rule,
    Reason,
    OpeningName,
}

#[derive(Debug, Clone)]
pub struct Group {
    pub key: String,
    pub tally: Tally,
    pub mean_plies: f64,
}
