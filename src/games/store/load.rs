//! Reads games.
//!
//! Every read goes to the database, so any replica answers with the current game. The cache only
//! saves replaying and rendering a document that is the same, to the byte, as it was last time.

use std::{collections::HashMap, sync::Arc, time::Duration};

use quick_cache::{Weighter, sync::Cache};

use super::{Snapshot, document};
use crate::{
    db::{self, Database, sql},
    games::{GameId, Holder},
};

const CACHE_BYTES: u64 = 16 << 20;
const CACHE_GAMES: usize = 2_000;

#[derive(Clone)]
pub struct Loader {
    db: Database,
    /// For the rated games of format 1, which had no such limit.
    rated_idle: Duration,
    cache: Arc<Cache<GameId, Arc<Snapshot>, BySize>>,
}

#[derive(Clone)]
pub enum Loaded {
    Cached(Arc<Snapshot>),
    Encoded {
        document: String,
        /// By seat: whether its player is registered now, whatever they were when it was written.
        registered: [bool; 2],
    },
}

impl Loaded {
    pub fn is_rendered(&self) -> bool {
        matches!(self, Self::Cached(game) if game.json.get().is_some())
    }

    /// What it holds that the cache does not.
    pub const fn own_bytes(&self) -> usize {
        match self {
            Self::Cached(_) => 0,
            Self::Encoded { document, .. } => document.len(),
        }
    }
}

#[derive(Clone)]
struct BySize;

impl Weighter<GameId, Arc<Snapshot>> for BySize {
    fn weight(&self, _: &GameId, game: &Arc<Snapshot>) -> u64 {
        // The game itself takes about twice what its document does.
        (3 * game.document.len() + game.json_capacity()) as u64
    }
}

impl Loader {
    pub fn new(db: Database, rated_idle: Duration) -> Self {
        Self {
            db,
            rated_idle,
            cache: Arc::new(Cache::with_weighter(CACHE_GAMES, CACHE_BYTES, BySize)),
        }
    }

    /// Each of `ids` that exists, in their order.
    pub async fn load(self, ids: Vec<GameId>) -> db::Result<Vec<Option<Loaded>>> {
        let select = sql!(
            "SELECT id, document,
                 one.token_hash IS NOT NULL AS registered_1, two.token_hash IS NOT NULL AS registered_2
             FROM games
             LEFT JOIN players AS one ON one.key = player_1
             LEFT JOIN players AS two ON two.key = player_2
             WHERE id"
        );
        let mut games = HashMap::with_capacity(ids.len());
        for row in self.db.fetch(self.db.one_of(select, ids.iter().map(GameId::to_string))).await? {
            let id: GameId = row.parse("id")?;
            let document: &str = row.get("document")?;
            let registered = [row.get("registered_1")?, row.get("registered_2")?];
            let loaded = match self.cache.get(&id) {
                Some(cached) if is_current(&cached, document, registered) => Loaded::Cached(cached),
                _ => Loaded::Encoded { document: document.to_owned(), registered },
            };
            games.insert(id, loaded);
        }
        Ok(ids.iter().map(|id| games.get(id).cloned()).collect())
    }

    pub fn decode(&self, loaded: Loaded) -> db::Result<Arc<Snapshot>> {
        let (document, registered) = match loaded {
            Loaded::Cached(game) => return Ok(game),
            Loaded::Encoded { document, registered } => (document, registered),
        };
        let mut game = document::decode(&document)?.with_idle_limit(self.rated_idle);
        for (holder, registered) in game.holders.iter_mut().zip(registered) {
            if registered && let Holder::Guest(name) = &*holder {
                *holder = Holder::Registered(name.clone());
            }
        }
        let game = Snapshot::with_document(document, game);
        self.remember(&game);
        Ok(game)
    }

    pub fn remember(&self, game: &Arc<Snapshot>) {
        self.cache.insert(game.id, Arc::clone(game));
    }
}

fn is_current(cached: &Snapshot, document: &str, registered: [bool; 2]) -> bool {
    let mut seats = cached.holders.iter().zip(registered);
    cached.document == document
        && seats.all(|(holder, registered)| holder.is_registered() == registered)
}
