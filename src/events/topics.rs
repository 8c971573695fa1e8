//! Hands each event to whoever subscribes to its topic on this replica.

use std::{
    collections::HashMap,
    hash::Hash,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use futures_util::{Stream, stream};
use tokio::sync::broadcast::{self, error::RecvError};

use super::streams::{Slot, Streams, TooManyStreams};
use crate::shares::ClientId;

/// One version of a topic. It holds the whole state, so a subscriber that skips some loses nothing.
pub trait Event: Clone + Send + 'static {
    type Topic: Copy + Eq + Hash + Send;

    /// How many versions a subscriber may fall behind before it skips to the later ones.
    const MAX_LAG: usize = 8;

    fn topic(&self) -> Self::Topic;
    fn version(&self) -> i64;
}

struct Channel<E> {
    sender: broadcast::Sender<E>,
    /// The latest version sent.
    version: i64,
    subscribers: usize,
}

/// The topics of one kind that have subscribers.
#[derive(Clone)]
pub struct Topics<E: Event> {
    channels: Arc<Mutex<HashMap<E::Topic, Channel<E>>>>,
    streams: Streams,
}

impl<E: Event> Topics<E> {
    pub fn new(streams: Streams) -> Self {
        Self { channels: Arc::default(), streams }
    }

    /// Never waits for a subscriber.
    pub fn publish(&self, event: E) {
        if let Some(channel) = self.channels().get_mut(&event.topic())
            && channel.version < event.version()
        {
            channel.version = event.version();
            let _ = channel.sender.send(event);
        }
    }

    /// Subscribes before `current` loads the topic, so that no change can fall between the two.
    pub async fn subscribe<Error: From<TooManyStreams>>(
        &self,
        client: ClientId,
        topic: E::Topic,
        current: impl Future<Output = Result<E, Error>>,
    ) -> Result<Subscription<E>, Error> {
        let slot = self.streams.admit(client)?;
        let events = self.enter(topic);
        let mut subscription =
            Subscription { topic, topics: self.clone(), events, first: None, version: 0, slot };
        let first = current.await?;
        subscription.version = first.version();
        subscription.first = Some(first);
        Ok(subscription)
    }

    /// Whether the topic has a subscriber who has not been sent this version.
    pub fn awaits(&self, topic: E::Topic, version: i64) -> bool {
        self.channels().get(&topic).is_some_and(|channel| channel.version < version)
    }

    pub(super) fn subscribed(&self) -> Vec<E::Topic> {
        self.channels().keys().copied().collect()
    }

    fn enter(&self, topic: E::Topic) -> broadcast::Receiver<E> {
        let open =
            || Channel { sender: broadcast::Sender::new(E::MAX_LAG), version: 0, subscribers: 0 };
        let mut channels = self.channels();
        let channel = channels.entry(topic).or_insert_with(open);
        channel.subscribers += 1;
        channel.sender.subscribe()
    }

    fn leave(&self, topic: E::Topic) {
        let mut channels = self.channels();
        if let Some(channel) = channels.get_mut(&topic) {
            channel.subscribers -= 1;
            if channel.subscribers == 0 {
                channels.remove(&topic);
            }
        }
    }

    fn channels(&self) -> MutexGuard<'_, HashMap<E::Topic, Channel<E>>> {
        self.channels.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A topic's versions in rising order, from the present one on.
pub struct Subscription<E: Event> {
    topic: E::Topic,
    topics: Topics<E>,
    events: broadcast::Receiver<E>,
    first: Option<E>,
    version: i64,
    slot: Slot,
}

impl<E: Event> Subscription<E> {
    /// It ends at shutdown.
    pub fn into_stream(self) -> impl Stream<Item = E> {
        stream::unfold(self, async |mut subscription| {
            Some((subscription.next().await?, subscription))
        })
    }

    async fn next(&mut self) -> Option<E> {
        if let Some(first) = self.first.take() {
            return Some(first);
        }
        loop {
            match self.slot.stopping.run_until_cancelled(self.events.recv()).await? {
                Ok(event) if event.version() > self.version => {
                    self.version = event.version();
                    return Some(event);
                }
                Ok(_) | Err(RecvError::Lagged(_)) => {}
                Err(RecvError::Closed) => return None,
            }
        }
    }
}

impl<E: Event> Drop for Subscription<E> {
    fn drop(&mut self) {
        self.topics.leave(self.topic);
    }
}
