use sha2::{Digest as _, Sha256};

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

    /// The first 128 bits, which are enough where nobody gains by a collision.
    pub fn short(&self) -> &str {
        &self.0[..32]
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
