//! Registering, signing in, and all that a player or the operator does to an account. It reaches
//! every feature that keeps something about a player.

mod admin;
mod blocks;
mod changes;
mod error;
mod export;
mod password;
mod register;
pub mod routes;
mod sign_in;
pub mod store;
mod wire;

use std::{io, time::Duration};

pub use admin::AdminToken;
pub use blocks::MAX_BLOCKS;
use password::Hasher;
pub use password::Password;
pub use wire::Label;

use crate::{
    clock::Clock,
    db::Database,
    games::Games,
    jobs::{Queue, periodically},
    players::Players,
    stats::Stats,
    tournaments::Tournaments,
};

const HOUSEKEEPING: Duration = Duration::from_mins(1);

#[derive(Clone)]
pub struct Accounts {
    db: Database,
    players: Players,
    stats: Stats,
    games: Games,
    tournaments: Tournaments,
    clock: Clock,
    hasher: Hasher,
    erasures: Queue,
    relistings: Queue,
    policy: Policy,
}

/// What the operator has chosen.
#[derive(Clone)]
pub struct Policy {
    pub admin_token: Option<AdminToken>,
    /// Whether people may register, and choose their names.
    pub open_registration: bool,
}

/// What the accounts stand on.
pub struct Parts {
    pub db: Database,
    pub players: Players,
    pub stats: Stats,
    pub games: Games,
    pub tournaments: Tournaments,
    pub clock: Clock,
}

impl Accounts {
    pub fn start(parts: Parts, policy: Policy, threads: u16) -> io::Result<Self> {
        let Parts { db, players, stats, games, tournaments, clock } = parts;
        Ok(Self {
            hasher: Hasher::start(threads)?,
            erasures: Queue::new("erasure", db.clone(), clock.clone()),
            relistings: Queue::new("relisting", db.clone(), clock.clone()),
            db,
            players,
            stats,
            games,
            tournaments,
            clock,
            policy,
        })
    }

    pub const fn policy(&self) -> &Policy {
        &self.policy
    }

    /// What happens without a request. It never ends.
    pub async fn run_background(&self) {
        tokio::join!(
            self.run_upkeep_jobs(),
            periodically("forget failed sign-ins", HOUSEKEEPING, || self.forget_failures()),
            periodically("index names by their looks", HOUSEKEEPING, || self.fill_skeletons()),
        );
    }
}
