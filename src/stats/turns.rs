//! Keeps long reads from taking every connection to the database, and shares their time among clients.

use std::{sync::Arc, time::Duration};

use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

use crate::{db, shares::ClientId};

/// One fewer than SQLite has readers.
const AT_ONCE: usize = 3;
const AT_ONCE_PER_CLIENT: usize = 2;
/// Clients are hashed into lanes, as in stochastic fair queueing.
const LANES: usize = 251;
const MAX_WAIT: Duration = Duration::from_secs(3);

#[derive(Clone)]
pub struct Turns {
    lanes: Arc<[Arc<Semaphore>]>,
    running: Arc<Semaphore>,
}

/// Dropping it lets the next read start.
pub struct Turn {
    _permits: [OwnedSemaphorePermit; 2],
}

impl Turns {
    pub fn new() -> Self {
        Self {
            lanes: (0..LANES).map(|_| Arc::new(Semaphore::new(AT_ONCE_PER_CLIENT))).collect(),
            running: Arc::new(Semaphore::new(AT_ONCE)),
        }
    }

    /// A client's further reads wait in its lane, where they hold up nobody else's.
    pub async fn take(&self, client: ClientId) -> db::Result<Turn> {
        let lane = usize::try_from(client.0.unsigned_abs()).unwrap_or_default() % LANES;
        let wait = async {
            let own = Arc::clone(&self.lanes[lane]).acquire_owned().await.ok()?;
            let shared = Arc::clone(&self.running).acquire_owned().await.ok()?;
            Some(Turn { _permits: [own, shared] })
        };
        timeout(MAX_WAIT, wait).await.ok().flatten().ok_or(db::Error::Overloaded)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_heavy_client_leaves_a_turn_for_another() {
        let turns = Turns::new();
        let take_now = |client| turns.take(ClientId(client)).now_or_never();
        let held = [1, 1, 1, 2, 3].map(take_now);
        assert_eq!(held.each_ref().map(Option::is_some), [true, true, false, true, false]);
        drop(held);
        assert!(take_now(3).is_some());
    }
}
