//! Tokens, and the hashes that are stored in their place.

use std::{ops::RangeInclusive, str::FromStr};

use sha2::{Digest as _, Sha256};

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

/// A SHA-256 hash in hexadecimal.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Digest(String);

impl Digest {
    /// Each part is hashed with its length, so that no two lists give the same input.
    pub fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> Self {
        let mut hasher = Sha256::new();
        for part in parts {
            hasher.update((part.len() as u64).to_be_bytes());
            hasher.update(part);
        }
        Self(hex::encode(hasher.finalize()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
