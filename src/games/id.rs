use std::{fmt, str::FromStr};

/// 128 random bits, written in hexadecimal. Knowing it is the key to a game's guest seats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameId(u128);

/// It has the form of a game's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TournamentId(GameId);

impl GameId {
    pub fn random() -> Self {
        Self(rand::random())
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        hex::FromHex::from_hex(text).map(u128::from_be_bytes).map(Self)
    }
}

impl TournamentId {
    pub fn random() -> Self {
        Self(GameId::random())
    }
}

impl fmt::Display for TournamentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a tournament's id")]
pub struct BadTournamentId(String);

impl FromStr for TournamentId {
    type Err = BadTournamentId;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| BadTournamentId(text.to_owned()))
    }
}
