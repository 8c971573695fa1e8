//! Each game is a topic, whose events are its versions.

use std::sync::Arc;

use super::{GameId, Games, Result, Snapshot};
use crate::{
    events::{self, Event, Subscription},
    shares::ClientId,
};

/// As named by PostgreSQL's `announce` trigger.
const CHANNEL: &str = "gomoku_games";

impl Event for Arc<Snapshot> {
    type Topic = GameId;

    fn topic(&self) -> GameId {
        self.id
    }

    fn version(&self) -> i64 {
        self.version
    }
}

impl Games {
    pub(super) async fn subscribe(
        &self,
        client: ClientId,
        id: GameId,
    ) -> Result<Subscription<Arc<Snapshot>>> {
        self.topics.subscribe(client, id, self.game(id)).await
    }

    pub(super) async fn relay_changes(&self) {
        events::relay(&self.store.db, CHANNEL, &self.topics, async |id| self.store.game(id).await)
            .await;
    }
}
