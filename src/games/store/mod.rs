//! The tables of games, their lists and their receipts.

mod change;
mod document;
mod listings;
mod receipts;

use std::{collections::HashMap, sync::Arc};

pub use change::{Change, Conflict, Revision};
use gomoku_rules::Timestamp;
pub use receipts::{RECEIPT_LIFETIME, Receipt};

use super::{Game, GameId, Holder};
use crate::db::{self, Batcher, Database, sql};

#[derive(Clone)]
pub struct Store {
    pub db: Database,
    loader: Batcher<GameId, Option<GameRow>>,
}

/// A game as stored, not yet decoded.
#[derive(Clone)]
struct GameRow {
    document: String,
    /// By seat: whether its player is registered now, whatever they were when it was written.
    registered: [bool; 2],
}

impl Store {
    pub fn new(db: Database) -> Self {
        let source = db.clone();
        Self { db, loader: Batcher::start(move |ids| load(source.clone(), ids)) }
    }

    pub async fn game(&self, id: GameId) -> db::Result<Option<Arc<Game>>> {
        self.loader.call(id).await?.map(|row| row.decode().map(Arc::new)).transpose()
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

impl GameRow {
    fn decode(&self) -> db::Result<Game> {
        let mut game = document::decode(&self.document)?;
        for (holder, registered) in game.holders.iter_mut().zip(self.registered) {
            if registered && let Holder::Guest(name) = &*holder {
                *holder = Holder::Registered(name.clone());
            }
        }
        Ok(game)
    }
}

/// A row for each of `ids` that exists, in their order.
async fn load(db: Database, ids: Vec<GameId>) -> db::Result<Vec<Option<GameRow>>> {
    let select = sql!(
        "SELECT id, document,
             one.token_hash IS NOT NULL AS registered_1, two.token_hash IS NOT NULL AS registered_2
         FROM games
         LEFT JOIN players AS one ON one.key = player_1
         LEFT JOIN players AS two ON two.key = player_2
         WHERE id"
    );
    let mut rows = HashMap::<GameId, _>::new();
    for row in db.fetch(db.one_of(select, ids.iter().map(GameId::to_string))).await? {
        let registered = [row.get("registered_1")?, row.get("registered_2")?];
        rows.insert(row.parse("id")?, GameRow { document: row.get("document")?, registered });
    }
    Ok(ids.iter().map(|id| rows.get(id).cloned()).collect())
}
