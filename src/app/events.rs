//! Hands each change to whoever is watching its game on this replica.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use bytes::Bytes;
use tokio::sync::broadcast::{self, error::RecvError};
use tokio_util::sync::CancellationToken;

use super::{App, Error, Result};
use crate::model::{Game, GameId};

/// How many versions a reader may fall behind before it skips to the later ones.
const BACKLOG: usize = 8;

/// One version of a game, shared by all its watchers.
pub struct Update {
    pub game: Arc<Game>,
    /// The event as it is sent, made by the first watcher that needs it.
    pub encoded: OnceLock<Bytes>,
}

struct Channel {
    sender: broadcast::Sender<Arc<Update>>,
    /// The latest version sent.
    version: i64,
    watchers: usize,
}

#[derive(Default)]
struct Channels {
    by_game: HashMap<GameId, Channel>,
    watchers: usize,
}

pub struct Hub {
    channels: Mutex<Channels>,
    max_streams: usize,
}

impl Hub {
    pub fn new(max_streams: usize) -> Self {
        Self { channels: Mutex::default(), max_streams }
    }

    pub fn open_streams(&self) -> usize {
        self.channels().watchers
    }

    /// Never waits for a reader.
    pub fn publish(&self, game: Arc<Game>) {
        if let Some(channel) = self.channels().by_game.get_mut(&game.id)
            && channel.version < game.version
        {
            channel.version = game.version;
            let _ = channel.sender.send(Update::new(game));
        }
    }

    /// Whether someone is watching the game and has not been sent this version.
    pub fn awaits(&self, id: GameId, version: i64) -> bool {
        self.channels().by_game.get(&id).is_some_and(|channel| channel.version < version)
    }

    pub fn watched(&self) -> Vec<GameId> {
        self.channels().by_game.keys().copied().collect()
    }

    fn enter(&self, id: GameId) -> Result<broadcast::Receiver<Arc<Update>>> {
        let mut channels = self.channels();
        if channels.watchers >= self.max_streams {
            return Err(Error::TooManyStreams(self.max_streams));
        }
        channels.watchers += 1;
        let open = || Channel { sender: broadcast::Sender::new(BACKLOG), version: 0, watchers: 0 };
        let channel = channels.by_game.entry(id).or_insert_with(open);
        channel.watchers += 1;
        Ok(channel.sender.subscribe())
    }

    fn leave(&self, id: GameId) {
        let mut channels = self.channels();
        channels.watchers -= 1;
        if let Some(channel) = channels.by_game.get_mut(&id) {
            channel.watchers -= 1;
            if channel.watchers == 0 {
                channels.by_game.remove(&id);
            }
        }
    }

    fn channels(&self) -> MutexGuard<'_, Channels> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Update {
    fn new(game: Arc<Game>) -> Arc<Self> {
        Arc::new(Self { game, encoded: OnceLock::new() })
    }
}

/// A game's versions in rising order, from the present one on.
pub struct Subscription {
    id: GameId,
    hub: Arc<Hub>,
    updates: broadcast::Receiver<Arc<Update>>,
    first: Option<Arc<Update>>,
    version: i64,
    stopping: CancellationToken,
}

impl App {
    pub async fn subscribe(&self, id: GameId) -> Result<Subscription> {
        // Listening starts before the load, so that no change can fall between the two.
        let (updates, hub, stopping) =
            (self.hub.enter(id)?, Arc::clone(&self.hub), self.stopping.child_token());
        let mut subscription = Subscription { id, hub, updates, first: None, version: 0, stopping };
        let game = self.game(id).await?;
        subscription.version = game.version;
        subscription.first = Some(Update::new(game));
        Ok(subscription)
    }
}

impl Subscription {
    /// The next version, or `None` at shutdown. It is safe to cancel.
    pub async fn next(&mut self) -> Option<Arc<Update>> {
        if let Some(first) = self.first.take() {
            return Some(first);
        }
        loop {
            match self.stopping.run_until_cancelled(self.updates.recv()).await? {
                Ok(update) if update.game.version > self.version => {
                    self.version = update.game.version;
                    return Some(update);
                }
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.hub.leave(self.id);
    }
}
