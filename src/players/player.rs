use std::{fmt, num::ParseIntError, str::FromStr};

use gomoku_rules::Timestamp;

use super::Name;
use crate::db::Value;

/// Random, and never used again. It is what seats, records and tokens belong to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub i64);

/// A player, as far as a game needs to know them.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Identity {
    pub id: PlayerId,
    pub name: Name,
    /// Whether their games are listed only to those games' players.
    pub private: bool,
}

#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Player {
    pub identity: Identity,
    /// Whether only a token acts for them. Otherwise they are a guest.
    pub registered: bool,
    /// Whether their name is still the made-up one.
    pub anonymous: bool,
    pub bot: bool,
    pub suspended: bool,
    pub created_at: Timestamp,
}

impl PlayerId {
    /// An id that no player has.
    pub const NOBODY: Self = Self(-1);
}

impl Identity {
    /// Of a player who has yet to be stored.
    pub fn new(name: Name) -> Self {
        Self { id: PlayerId(rand::random_range(1..=i64::MAX)), name, private: false }
    }
}

impl Player {
    pub const fn id(&self) -> PlayerId {
        self.identity.id
    }
}

impl fmt::Display for PlayerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for PlayerId {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        i64::from_str_radix(text, 16).map(Self)
    }
}

impl From<Option<PlayerId>> for Value {
    fn from(id: Option<PlayerId>) -> Self {
        id.map(|id| id.0).into()
    }
}

impl From<PlayerId> for Value {
    fn from(id: PlayerId) -> Self {
        id.0.into()
    }
}
