//! Each game is a topic, whose events are its versions.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::{Game, GameId, Games, Result};
use crate::{
    events::{self, Event, Subscription},
    shares::ClientId,
};

/// As named by PostgreSQL's `announce` trigger.
const CHANNEL: &str = "gomoku_games";

/// One version of a game, shared by all its subscribers.
#[derive(Clone)]
pub struct Update {
    pub game: Arc<Game>,
    /// Made by the first subscriber that needs it.
    pub json: Arc<OnceLock<Bytes>>,
}

impl Update {
    pub fn new(game: Arc<Game>) -> Self {
        Self { game, json: Arc::default() }
    }
}

impl Event for Update {
    type Topic = GameId;

    fn topic(&self) -> GameId {
        self.game.id
    }

    fn version(&self) -> i64 {
        self.game.version
    }
}

impl Games {
    pub(super) async fn subscribe(
        &self,
        client: ClientId,
        id: GameId,
    ) -> Result<Subscription<Update>> {
        self.topics.subscribe(client, id, async { self.game(id).await.map(Update::new) }).await
    }

    pub(super) async fn relay_changes(&self) {
        let load = async |id| Ok(self.store.game(id).await?.map(Update::new));
        events::relay(&self.store.db, CHANNEL, &self.topics, load).await;
    }
}
