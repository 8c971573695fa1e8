use std::collections::{BTreeMap, HashMap};

use gomoku_rules::{Color, Rule};

use super::{Rating, puzzles::PuzzleRecord};
use crate::players::Player;

/// A player's wins, losses, draws and ratings.
#[derive(Debug, Clone)]
pub struct PlayerRecord {
    pub player: Player,
    pub streak: Streak,
    /// A scope with no games is absent.
    pub tallies: HashMap<Scope, Tally>,
    /// On a month's leaderboard, the games that it counts.
    pub month: Option<Tally>,
    pub ratings: BTreeMap<Rule, RatingRecord>,
    pub puzzles: PuzzleRecord,
}

/// A player's rating under one rule, and how it compares.
#[derive(Debug, Clone, Copy)]
pub struct RatingRecord {
    pub current: Rating,
    /// The highest that any game has left it.
    pub best: f64,
    /// Among the established ratings of listed players. Equal ratings share one.
    pub rank: Option<i64>,
}

/// A part of a player's counted games.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Scope {
    All,
    VsPeople,
    VsAi,
    As(Color),
    Under(Rule),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Tally {
    pub games: i64,
    pub wins: i64,
    pub losses: i64,
}

/// Wins in a row. A draw ends a streak too.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Streak {
    pub current: i64,
    pub best: i64,
}

impl PlayerRecord {
    pub fn tally(&self, scope: Scope) -> Tally {
        self.tallies.get(&scope).copied().unwrap_or_default()
    }
}

impl Scope {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::All, Self::VsPeople, Self::VsAi]
            .into_iter()
            .chain(Color::ALL.map(Self::As))
            .chain(Rule::ALL.map(Self::Under))
    }
}

impl Tally {
    pub const fn draws(self) -> i64 {
        self.games - self.wins - self.losses
    }
}
