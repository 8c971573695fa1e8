//! The tables of games, their lists and their receipts.

mod change;
mod document;
mod listings;
mod load;
mod progress;
mod receipts;
mod snapshot;

use std::sync::Arc;

pub use change::{Change, Conflict, Revision};
use gomoku_rules::Timestamp;
use load::{Loaded, Loader};
pub use receipts::{RECEIPT_LIFETIME, Receipt};
pub use snapshot::Snapshot;

use super::GameId;
use crate::db::{self, Batcher, Database, sql};

const MAX_LOAD_BATCH: usize = 256;

#[derive(Clone)]
pub struct Store {
    pub db: Database,
    loader: Loader,
    loads: Batcher<GameId, Option<Loaded>>,
    moves: Batcher<Arc<Change>, bool>,
}

impl Store {
    pub fn new(db: Database) -> Self {
        let loader = Loader::new(db.clone());
        Self {
            loads: Batcher::start(MAX_LOAD_BATCH, loader.clone(), Loader::load),
            moves: Batcher::start(progress::MAX_BATCH, db.clone(), progress::commit),
            db,
            loader,
        }
    }

    pub async fn game(&self, id: GameId) -> db::Result<Option<Arc<Snapshot>>> {
        self.loads.call(id).await?.map(|loaded| self.loader.decode(loaded)).transpose()
    }

    /// Gives the revised game, if there is one, as it is now stored.
    pub async fn commit(
        &self,
        change: Change,
    ) -> db::Result<Result<Option<Arc<Snapshot>>, Conflict>> {
        let change = Arc::new(change);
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

    /// Up to `limit` games whose deadline has passed, the most overdue first.
    pub async fn overdue(&self, now: Timestamp, limit: i64) -> db::Result<Vec<GameId>> {
        let select = sql!(
            "SELECT id FROM games WHERE deadline <= $1 ORDER BY deadline LIMIT $2",
            now.millis(),
            limit
        );
        self.db.fetch(select).await?.iter().map(|row| row.parse("id")).collect()
    }

    pub async fn check_reading(&self) -> db::Result<()> {
        self.db.fetch(sql!("SELECT seq FROM games LIMIT 1")).await.map(drop)
    }
}
