//! Tells a tournament's followers of each change.

use std::future::ready;

use bytes::Bytes;
use futures_util::{Stream, StreamExt};

use super::{Error, Result, Tournament, Tournaments, store, wire};
use crate::{
    events::{self, Event},
    games::TournamentId,
    http::sse,
    shares::ClientId,
};

/// As named by PostgreSQL's `announce` trigger.
const CHANNEL: &str = "gomoku_tournaments";

/// One version of a tournament, rendered once for all who follow it.
#[derive(Clone)]
pub struct Update {
    id: TournamentId,
    version: i64,
    event: Bytes,
}

impl Update {
    fn of(tournament: &Tournament) -> Self {
        let version = tournament.header.version;
        let event = sse::event(&format!("id: {version}"), &wire::json(tournament));
        Self { id: tournament.header.id, version, event }
    }
}

impl Event for Update {
    type Topic = TournamentId;

    /// Each is large, and is kept until the slowest follower has had it.
    const MAX_LAG: usize = 2;

    fn topic(&self) -> TournamentId {
        self.id
    }

    fn version(&self) -> i64 {
        self.version
    }
}

impl Tournaments {
    /// The tournament's events, until they outgrow the client's share of the memory.
    pub(super) async fn follow(
        &self,
        client: ClientId,
        id: TournamentId,
    ) -> Result<impl Stream<Item = Bytes> + use<>> {
        let _room = self.make_room(client, id).await?;
        let mut share = self.answers.stream_share(client);
        let current = async {
            let mut update =
                self.answers.render(client, self.tournament(id).await?, Update::of).await?;
            update.event = self.answers.intern(update.event);
            if share.grow_to(update.event.len()) { Ok(update) } else { Err(Error::TooManyAnswers) }
        };
        let updates = self.topics.subscribe(client, id, current).await?.into_stream();
        let events = updates.map(|update| update.event);
        Ok(events.take_while(move |event| ready(share.grow_to(event.len()))))
    }

    /// Renders nothing for a tournament that nobody follows.
    pub(super) fn publish(&self, tournament: &Tournament) {
        if self.topics.awaits(tournament.header.id, tournament.header.version) {
            self.topics.publish(Update::of(tournament));
        }
    }

    pub(super) async fn relay_changes(&self) {
        let load = async |id| Ok(store::load(&self.db, id).await?.as_ref().map(Update::of));
        events::relay(&self.db, CHANNEL, &self.topics, load, |_| {}).await;
    }
}
