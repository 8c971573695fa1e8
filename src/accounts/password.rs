//! Passwords, and their hashing with argon2id on threads that the clients share.

use std::{io, ops::RangeInclusive, str::FromStr, sync::Arc, time::Duration};

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use icu_normalizer::ComposingNormalizer;

use crate::shares::{
    ClientId,
    workers::{self, Options, WorkerPool},
};

const HASH_TIME: Duration = Duration::from_millis(30);

/// It has no `Debug` or `Display`, so it cannot slip into a log.
pub struct Password(String);

#[derive(Clone)]
pub struct Hasher(Arc<WorkerPool<()>>);

impl Password {
    /// Of a new one.
    pub const CHARS: RangeInclusive<usize> = 8..=256;

    /// A guess may have any length. Two keyboards may give one letter in two forms.
    pub fn guess(text: &str) -> Self {
        Self(ComposingNormalizer::new_nfkc().normalize(text).into_owned())
    }
}

impl FromStr for Password {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if Self::CHARS.contains(&text.chars().count()) {
            Ok(Self::guess(text))
        } else {
            Err("a password has 8 to 256 characters")
        }
    }
}

impl Hasher {
    /// It takes half of `threads`, as each holds 19 MB while it hashes.
    pub fn start(threads: u16) -> io::Result<Self> {
        WorkerPool::start(&Options::new("passwords", threads.div_ceil(2), 3)).map(Self)
    }

    /// Gives a PHC string, which holds its own salt and costs.
    pub async fn hash(
        &self,
        client: ClientId,
        password: Password,
    ) -> Result<String, workers::Error> {
        self.0.run(client, HASH_TIME, move |()| hash(&password)).await
    }

    /// It takes as long where there is no hash, so its time does not show who has a password.
    pub async fn verify(
        &self,
        client: ClientId,
        password: Password,
        stored: Option<String>,
    ) -> Result<bool, workers::Error> {
        let verify = move |(): &mut ()| {
            let Some(stored) = stored else {
                std::hint::black_box(hash(&password));
                return false;
            };
            Argon2::default().verify_password(password.0.as_bytes(), stored.as_str()).is_ok()
        };
        self.0.run(client, HASH_TIME, verify).await
    }
}

fn hash(password: &Password) -> String {
    let hash = Argon2::default()
        .hash_password_with_salt(password.0.as_bytes(), &rand::random::<[u8; 16]>());
    hash.expect("the salt and the costs are valid").to_string()
}
