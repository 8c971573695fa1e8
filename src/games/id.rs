use std::{fmt, str::FromStr};

/// 128 random bits, written in hexadecimal. Knowing it is the key to a game's guest seats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GameId(u128);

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
