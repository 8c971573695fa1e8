//! Tells of each change: to the game's topic, whose events are its versions, and to its players' mailboxes.

use std::sync::Arc;

use super::{Game, GameId, Games, Holder, Result, Snapshot, inbox::Notice};
use crate::{
    db::Notification,
    events::{self, Event, Mailboxes, Subscription},
    players::PlayerId,
    shares::ClientId,
};

/// As named by PostgreSQL's `announce` trigger, which sends a game's id, its version and its players.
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
        let load = async |id| self.store.game(id).await;
        let overhear = |notification: &Notification| match notification {
            Notification::Payload(payload) => drop(self.forward(payload)),
            Notification::Reconnected => self.mailboxes.report_loss(),
        };
        events::relay(&self.store.db, CHANNEL, &self.topics, load, overhear).await;
    }

    fn forward(&self, announcement: &str) -> Option<()> {
        let mut words = announcement.split(' ');
        let notice =
            Notice { game: words.next()?.parse().ok()?, version: words.next()?.parse().ok()? };
        for player in words {
            self.mailboxes.send(player.parse().ok()?, notice);
        }
        Some(())
    }
}

pub fn notify_players(mailboxes: &Mailboxes<PlayerId, Notice>, game: &Game) {
    for player in game.holders.iter().filter_map(Holder::id) {
        mailboxes.send(player, Notice { game: game.id, version: game.version });
    }
}
