use std::{ops::RangeInclusive, str::FromStr};

use crate::digest::Digest;

/// A player's credential. It has no `Debug` or `Display`, so it cannot slip into a log.
#[derive(Clone)]
pub struct Token(String);

#[derive(Debug, thiserror::Error)]
#[error("a token is 32 to 256 random ASCII characters, with no spaces")]
pub struct TokenError;

impl Token {
    const LENGTH: RangeInclusive<usize> = 32..=256;

    pub fn random() -> Self {
        Self(hex::encode(rand::random::<[u8; 32]>()))
    }

    /// A fast hash is enough, as a token is random and not a password.
    pub fn digest(&self) -> Digest {
        Digest::of([self.0.as_bytes()])
    }

    pub fn reveal(self) -> String {
        self.0
    }
}

impl FromStr for Token {
    type Err = TokenError;

    fn from_str(text: &str) -> Result<Self, TokenError> {
        let fits = Self::LENGTH.contains(&text.len()) && text.bytes().all(|b| b.is_ascii_graphic());
        fits.then(|| Self(text.to_owned())).ok_or(TokenError)
    }
}
