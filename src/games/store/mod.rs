//! The tables of games, their lists and their receipts.

mod cast;
mod change;
mod document;
mod imports;
mod listings;
mod load;
mod outbox;
mod progress;
mod receipts;
mod snapshot;
mod undone;

use std::{sync::Arc, time::Duration};

pub use change::{Change, Conflict, Revision};
use gomoku_rules::Timestamp;
pub use load::Loaded;
use load::Loader;
pub use receipts::{RECEIPT_LIFETIME, Receipt};
pub use snapshot::{Snapshot, View};

use super::GameId;
use crate::{
    db::{self, Batcher, Database, Row, sql},
    jobs::Queue,
};

const MAX_LOAD_BATCH: usize = 256;

#[derive(Clone)]
pub struct Store {
    pub db: Database,
    loader: Loader,
    loads: Batcher<GameId, Option<Loaded>>,
    moves: Batcher<Arc<Change>, bool>,
    outbox: Option<Queue>,
}

/// A row whose deadline has passed.
pub struct Overdue {
    /// What the log names it by, as a game's id is a key to its seats.
    pub seq: i64,
    pub id: GameId,
    pub version: i64,
}

impl Store {
    pub fn new(db: Database, rated_idle: Duration, outbox: Option<Queue>) -> Self {
        let loader = Loader::new(db.clone(), rated_idle);
        Self {
            loads: Batcher::start(MAX_LOAD_BATCH, loader.clone(), Loader::load),
            moves: Batcher::start(progress::MAX_BATCH, db.clone(), progress::commit),
            db,
            loader,
            outbox,
        }
    }

    pub async fn game(&self, id: GameId) -> db::Result<Option<Arc<Snapshot>>> {
        self.loads.call(id).await?.map(|loaded| self.decode(loaded)).transpose()
    }

    pub fn decode(&self, loaded: Loaded) -> db::Result<Arc<Snapshot>> {
        self.loader.decode(loaded)
    }

    /// Gives the revised game, if there is one, as it is now stored.
    pub async fn commit(
        &self,
        change: Change,
    ) -> db::Result<Result<Option<Arc<Snapshot>>, Conflict>> {
        let change = Arc::new(Change { outbox: self.outbox.clone(), ..change });
        let outcome = match change.as_progress() {
            Some(revision) if self.moves.call(Arc::clone(&change)).await? => {
                Ok(Some(Arc::clone(&revision.new)))
            }
            _ => self.db.write(Arc::clone(&change)).await?,
        };
        if let Ok(revised) = &outcome {
            for game in revised.iter().chain(&change.created) {
                self.loader.remember(game);
            }
        }
        Ok(outcome)
    }

    /// What stores a new game, within another write.
    pub fn creation(&self, game: Arc<Snapshot>) -> Change {
        Change { created: Some(game), outbox: self.outbox.clone(), ..Change::default() }
    }

    /// Up to `limit` games whose deadline has passed, the most overdue first.
    pub async fn overdue(&self, now: Timestamp, limit: i64) -> db::Result<Vec<Overdue>> {
        let select = sql!(
            "SELECT seq, id, version FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2",
            now.millis(),
            limit
        );
        let overdue = |row: &Row| {
            Ok(Overdue { seq: row.get("seq")?, id: row.parse("id")?, version: row.get("version")? })
        };
        self.db.fetch(select).await?.iter().map(overdue).collect()
    }

    /// Sets when the game is next overdue, unless it has changed.
    pub async fn reschedule(&self, game: &Overdue, deadline: Option<Timestamp>) -> db::Result<()> {
        let update = sql!(
            "UPDATE games SET deadline = $3 WHERE seq = $1 AND version = $2",
            game.seq,
            game.version,
            deadline.map(Timestamp::millis)
        );
        self.db.execute(update).await.map(drop)
    }

    pub async fn check_reading(&self) -> db::Result<()> {
        self.db.fetch(sql!("SELECT seq FROM games LIMIT 1")).await.map(drop)
    }
}
