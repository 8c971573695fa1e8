//! What the service has answered, to hold it to afterwards.

use std::{cell::RefCell, collections::BTreeMap, fmt};

use serde::Deserialize;

/// The parts of a game that the soak follows.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Game {
    pub id: String,
    pub version: u64,
    pub status: String,
    pub rule: String,
    pub rated: bool,
    pub turn: Option<Color>,
    pub black: Seat,
    pub white: Seat,
    pub moves: Vec<Stone>,
    pub forbidden: Vec<Stone>,
    pub result: Option<Outcome>,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Color {
    Black,
    White,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Seat {
    pub name: Option<String>,
    pub ai_level: Option<u8>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Stone {
    pub point: String,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Outcome {
    pub winner: Option<Color>,
    pub reason: String,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::Black, Self::White];

    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl Game {
    pub fn path(&self) -> String {
        format!("/games/{}", self.id)
    }

    pub const fn seat(&self, color: Color) -> &Seat {
        match color {
            Color::Black => &self.black,
            Color::White => &self.white,
        }
    }

    pub fn color_of(&self, name: &str) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.seat(color).name.as_deref() == Some(name))
    }

    pub fn has_ai(&self) -> bool {
        self.black.ai_level.or(self.white.ai_level).is_some()
    }

    pub fn awaits_ai(&self) -> bool {
        self.turn.is_some_and(|color| self.seat(color).ai_level.is_some())
    }

    /// Whether `later` has these moves, and no more but for a reply that the AI owed.
    pub fn leads_to(&self, later: &Self) -> bool {
        let most = self.moves.len() + usize::from(self.awaits_ai());
        later.moves.starts_with(&self.moves) && later.moves.len() <= most
    }
}

#[derive(Default)]
pub struct Ledger {
    /// The last answer about each game, oldest game first.
    games: RefCell<Vec<Game>>,
    counts: RefCell<BTreeMap<&'static str, u64>>,
}

impl Ledger {
    pub fn enter(&self, game: &Game) {
        let mut games = self.games.borrow_mut();
        match games.iter_mut().rev().find(|entry| entry.id == game.id) {
            Some(entry) => entry.clone_from(game),
            None => games.push(game.clone()),
        }
    }

    pub fn count(&self, what: &'static str) {
        *self.counts.borrow_mut().entry(what).or_default() += 1;
    }

    /// The path of the newest game, and the version that it has reached.
    pub fn latest(&self) -> Option<(String, u64)> {
        self.games.borrow().last().map(|game| (game.path(), game.version))
    }

    pub fn games(&self) -> Vec<Game> {
        self.games.borrow().clone()
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:8} games", self.games.borrow().len())?;
        self.counts.borrow().iter().try_for_each(|(what, count)| writeln!(f, "{count:8} {what}"))
    }
}
