//! Swiss and round-robin tournaments, online or over the board.

mod answers;
mod commands;
mod commit;
mod error;
mod live;
pub mod routes;
mod settings;
mod store;
mod tournament;
mod turns;
mod upkeep;
pub mod wire;

use std::{io, sync::Arc, time::Duration};

use answers::Answers;
pub use answers::{ANSWER_BYTES, STREAM_BYTES};
use bytes::Bytes;
pub use error::Error;
use error::Result;
use futures_util::{Stream, stream};
use live::Update;
use tournament::Tournament;
use turns::Turns;

use crate::{
    clock::Clock,
    db::{self, Database, Page, Paging},
    events::{Streams, Topics},
    games::{Games, TournamentId},
    jobs::periodically,
    players::{PlayerId, Players},
    shares::workers::{Options, WorkerPool},
    stats::Stats,
};

/// In a Swiss, with those who have withdrawn since the start.
pub const MAX_ENTRANTS: usize = 512;
pub const MAX_ROUND_ROBIN_ENTRANTS: usize = 40;
pub const MAX_SWISS_ROUNDS: u64 = 30;
/// How many open or running tournaments one player may organise.
pub const MAX_UNFINISHED: u8 = 20;
/// In a tournament's own name.
pub const MAX_NAME_CHARS: usize = 80;

const HOUSEKEEPING: Duration = Duration::from_mins(1);

/// Holds no tournament: those are in the database, so any replica can take any request.
#[derive(Clone)]
pub struct Tournaments {
    db: Database,
    players: Players,
    stats: Stats,
    games: Games,
    clock: Clock,
    topics: Topics<Update>,
    turns: Turns,
    answers: Answers,
    pairing: Arc<WorkerPool<()>>,
}

/// What the tournaments stand on.
pub struct Parts {
    pub db: Database,
    pub players: Players,
    pub stats: Stats,
    pub games: Games,
    pub streams: Streams,
    pub clock: Clock,
}

impl Tournaments {
    pub fn start(Parts { db, players, stats, games, streams, clock }: Parts) -> io::Result<Self> {
        Ok(Self {
            db,
            players,
            stats,
            games,
            clock,
            topics: Topics::new(streams),
            turns: Turns::default(),
            answers: Answers::start()?,
            pairing: WorkerPool::start(&Options::new("pairing", 1, 1))?,
        })
    }

    /// What happens without a request. It never ends.
    pub async fn run_background(&self) {
        let forget_receipts = || store::receipts::forget(&self.db, self.clock.now());
        tokio::join!(
            self.run_game_jobs(),
            self.relay_changes(),
            periodically("forget the tournaments' old receipts", HOUSEKEEPING, forget_receipts),
        );
    }

    /// The tournaments that the player organises or has entered, as JSON. Each is loaded when it
    /// is asked for.
    pub fn export(&self, player: PlayerId) -> impl Stream<Item = db::Result<Bytes>> + use<> {
        let first = (self.db.clone(), Some(Paging::first(1)));
        stream::try_unfold(first, move |(db, paging)| async move {
            let Some(paging) = paging else { return Ok(None) };
            let Page { items, next } = store::lists::ids_of(&db, player, &paging).await?;
            let Some(&id) = items.first() else { return Ok(None) };
            let json = store::load(&db, id).await?.as_ref().map(wire::json);
            Ok(json.map(|json| (json, (db, next.map(|last| paging.following(last))))))
        })
    }

    async fn tournament(&self, id: TournamentId) -> Result<Tournament> {
        store::load(&self.db, id).await?.ok_or_else(|| Error::NotFound(id.to_string()))
    }
}
