//! Reads games.
//!
//! Every read goes to the database, so any replica answers with the current game. The cache only
//! saves replaying and rendering a game whose document and players are the same, to the byte,
//! as they were last time.

use std::{collections::HashMap, sync::Arc, time::Duration};

use quick_cache::{Weighter, sync::Cache};

use super::{Snapshot, View, cast::Cast, document};
use crate::{
    db::{self, Database, sql},
    games::GameId,
};

const CACHE_BYTES: u64 = 16 << 20;
const CACHE_GAMES: usize = 2_000;

/// Reads many games as one value, since each row and column costs more than its text does. A game
/// is its id, its [`Cast`] and its document, parted by ASCII's separators. No name or JSON text holds
/// a control character.
const SELECT: &str = "SELECT string_agg(concat(games.id, '\x1f',
        one.id, '\t', CAST(one.registered AS INTEGER), CAST(one.private AS INTEGER), '\t', one.key, '\t', one.name, '\n',
        two.id, '\t', CAST(two.registered AS INTEGER), CAST(two.private AS INTEGER), '\t', two.key, '\t', two.name, '\n',
        maker.id, '\t', CAST(maker.registered AS INTEGER), CAST(maker.private AS INTEGER), '\t', maker.key, '\t', maker.name,
        '\x1f', document), '\x1e') AS games
    FROM games
    LEFT JOIN players AS one ON one.id = player_1
    LEFT JOIN players AS two ON two.id = player_2
    LEFT JOIN players AS maker ON maker.id = created_by
    WHERE games.id";
const GAME_SEPARATOR: char = '\x1e';
const FIELD_SEPARATOR: char = '\x1f';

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
        /// For [`Cast::parse`].
        players: String,
    },
}

impl Loaded {
    pub fn is_rendered(&self, view: View) -> bool {
        matches!(self, Self::Cached(game) if game.rendered(view).get().is_some())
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
        let select = self.db.one_of(sql!(SELECT), ids.iter().map(GameId::to_string));
        let row = self.db.fetch_optional(select).await?;
        let text: Option<&str> = row.as_ref().map_or(Ok(None), |row| row.get("games"))?;
        let mut games = HashMap::with_capacity(ids.len());
        // What follows a separator in a damaged document is no game, and is passed over.
        for (id, players, document) in
            text.unwrap_or_default().split(GAME_SEPARATOR).filter_map(fields)
        {
            let loaded = match self.cache.get(&id) {
                Some(cached) if is_current(&cached, document, players) => Loaded::Cached(cached),
                _ => Loaded::Encoded { document: document.to_owned(), players: players.to_owned() },
            };
            games.insert(id, loaded);
        }
        Ok(ids.iter().map(|id| games.get(id).cloned()).collect())
    }

    pub fn decode(&self, loaded: Loaded) -> db::Result<Arc<Snapshot>> {
        let (document, players) = match loaded {
            Loaded::Cached(game) => return Ok(game),
            Loaded::Encoded { document, players } => (document, players),
        };
        let game = document::decode(&document, &Cast::parse(&players)?)?
            .with_standing_limits(self.rated_idle);
        let game = Snapshot::with_document(document, game);
        self.remember(&game);
        Ok(game)
    }

    pub fn remember(&self, game: &Arc<Snapshot>) {
        self.cache.insert(game.id, Arc::clone(game));
    }
}

fn fields(game: &str) -> Option<(GameId, &str, &str)> {
    let (id, rest) = game.split_once(FIELD_SEPARATOR)?;
    let (players, document) = rest.split_once(FIELD_SEPARATOR)?;
    Some((id.parse().ok()?, players, document))
}

fn is_current(cached: &Snapshot, document: &str, players: &str) -> bool {
    cached.document == document && Cast::parse(players).is_ok_and(|cast| cast == Cast::of(cached))
}
