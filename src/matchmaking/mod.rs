//! "Play now": players who seek the same kind of game are paired, and their game starts at once.

mod error;
mod pairing;
mod rounds;
pub mod routes;
mod seek;
pub mod store;
mod wire;

use std::{ops::RangeInclusive, time::Duration};

use error::{Error, Result};
use seek::Seek;
use tokio::time::{Instant, timeout_at};

use crate::{
    clock::Clock,
    db::Database,
    games::{Arrangement, Games},
    http::idempotency::IdempotencyKey,
    jobs::periodically,
    players::{self, Player, PlayerId},
    shares::ClientId,
    stats::{Competitor, Stats},
};

/// A seek that nobody has asked about for this long ends.
pub const SILENCE: Duration = Duration::from_secs(30);
/// The longest `wait_s`.
pub const MAX_WAIT_S: u64 = 30;
/// How often a waiting request renews its seek. One that hangs up renews it no further.
const RENEWAL: Duration = Duration::from_secs(5);
/// Seeks gather for this long between rounds, so that the nearest can be chosen.
const ROUND: Duration = Duration::from_millis(250);
const HOUSEKEEPING: Duration = Duration::from_mins(1);

#[derive(Clone)]
pub struct Matchmaker {
    db: Database,
    games: Games,
    stats: Stats,
    clock: Clock,
}

impl Matchmaker {
    pub const fn new(db: Database, games: Games, stats: Stats, clock: Clock) -> Self {
        Self { db, games, stats, clock }
    }

    /// What happens without a request. It never ends.
    pub async fn run_background(&self) {
        tokio::join!(
            periodically("pair seeks", ROUND, || self.run_round()),
            periodically("forget old seeks", HOUSEKEEPING, || store::forget(
                &self.db,
                self.clock.now()
            )),
        );
    }

    /// Replaces the player's seek, unless the request is a repeat of the one that made it.
    async fn seek(
        &self,
        player: &Player,
        settings: Arrangement,
        range: RangeInclusive<f64>,
        idempotency: Option<IdempotencyKey>,
    ) -> Result<Seek> {
        if player.suspended {
            return Err(players::Error::Suspended(player.identity.name.clone()).into());
        }
        self.games.check_arrangement(&settings)?;
        let now = self.clock.now();
        let rating =
            self.stats.rating(Competitor::Player(player.id()), settings.rule.into()).await?.value;
        let new = store::NewSeek { player: player.id(), settings, rating, range, now, idempotency };
        let Ok(stored) = self.db.write(new).await?;
        stored.ok_or(Error::KeyReused)
    }

    /// The seek, as soon as it is matched or after `wait`.
    async fn await_match(
        &self,
        client: ClientId,
        player: PlayerId,
        id: &str,
        wait: Duration,
    ) -> Result<Seek> {
        let end = Instant::now() + wait;
        // A match is a new game of the player's, of which their mailbox hears on any replica.
        let mut watch = if wait.is_zero() { None } else { Some(self.games.watch(client, player)?) };
        loop {
            let seek = self.renew(player, id).await?;
            let Some(watch) =
                watch.as_mut().filter(|_| seek.game.is_none() && Instant::now() < end)
            else {
                return Ok(seek);
            };
            let mail = timeout_at(end.min(Instant::now() + RENEWAL), watch.next()).await;
            if matches!(mail, Ok(None)) {
                // The service is stopping.
                return Ok(seek);
            }
        }
    }

    async fn renew(&self, player: PlayerId, id: &str) -> Result<Seek> {
        let now = self.clock.now();
        let seek = self.find(player, id).await?;
        // However often it is asked for, it is written once a second.
        if seek.game.is_some() || (now + SILENCE).since(seek.expires_at) < Duration::from_secs(1) {
            return Ok(seek);
        }
        store::renew(&self.db, id, now).await?;
        self.find(player, id).await
    }

    async fn withdraw(&self, player: PlayerId, id: &str) -> Result<()> {
        self.find(player, id).await?;
        if store::withdraw(&self.db, id).await? {
            return Ok(());
        }
        Err(self
            .find(player, id)
            .await?
            .game
            .map_or_else(|| Error::NotFound(id.to_owned()), Error::Matched))
    }

    async fn find(&self, player: PlayerId, id: &str) -> Result<Seek> {
        let seek = store::seek_of(&self.db, player).await?;
        let is_current = |seek: &Seek| {
            seek.id == id && (seek.game.is_some() || seek.expires_at > self.clock.now())
        };
        seek.filter(is_current).ok_or_else(|| Error::NotFound(id.to_owned()))
    }
}
