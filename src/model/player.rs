use std::collections::{BTreeMap, HashMap};

use gomoku_rules::{Color, Rule};

use super::{Name, Rating};

/// A named player and their record.
#[derive(Debug, Clone)]
pub struct Player {
    pub name: Name,
    pub registered: bool,
    pub streak: Streak,
    /// A scope with no games is absent.
    pub tallies: HashMap<Scope, Tally>,
    pub ratings: BTreeMap<Rule, Rating>,
}

/// How a counted game went for one player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Win,
    Loss,
    Draw,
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

impl Player {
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
