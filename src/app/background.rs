//! What happens without a request. Every replica does all of it; conditional writes make that safe.

use std::{collections::HashSet, time::Duration};

use futures_util::future::join_all;
use tokio::{sync::mpsc, time::sleep};

use super::{App, Error, Result};
use crate::{
    model::{GameId, now},
    store::{Notice, StoreError, Write},
};

const DEADLINE_POLL: Duration = Duration::from_millis(100);
const RECEIPT_POLL: Duration = Duration::from_mins(1);
const RETRY_PAUSE: Duration = Duration::from_millis(500);
const BATCH: u8 = 200;

impl App {
    /// Runs until shutdown.
    pub async fn run_background(&self) {
        let all = async {
            tokio::join!(
                repeat("end overdue games", DEADLINE_POLL, || self.end_overdue_games()),
                repeat("forget old receipts", RECEIPT_POLL, || self.forget_receipts()),
                self.relay_changes(),
            )
        };
        self.stopping.run_until_cancelled(Box::pin(all)).await;
    }

    /// Loading an overdue game ends it.
    async fn end_overdue_games(&self) -> Result<bool> {
        let overdue = self.store.overdue_games(now(), BATCH.into()).await?;
        for outcome in join_all(overdue.iter().map(|&id| self.game(id))).await {
            outcome?;
        }
        Ok(overdue.len() == usize::from(BATCH))
    }

    async fn forget_receipts(&self) -> Result<bool> {
        Ok(self.store.write(Write::ForgetReceipts(now())).await?)
    }

    /// Publishes what other replicas commit to the games that are watched here.
    async fn relay_changes(&self) {
        let (stale, mut queue) = mpsc::unbounded_channel();
        let listen = self.store.listen(move |notice| {
            let ids = match notice {
                Notice::Changed(id, version) => {
                    Vec::from_iter(self.hub.awaits(id, version).then_some(id))
                }
                Notice::Reconnected => self.hub.watched(),
            };
            let _ = ids.into_iter().try_for_each(|id| stale.send(id));
        });
        let refresh = async {
            let mut ids = Vec::new();
            while queue.recv_many(&mut ids, BATCH.into()).await > 0 {
                join_all(
                    ids.drain(..).collect::<HashSet<_>>().into_iter().map(|id| self.refresh(id)),
                )
                .await;
            }
        };
        tokio::join!(listen, refresh);
    }

    async fn refresh(&self, id: GameId) {
        loop {
            match self.game(id).await {
                Ok(game) => return self.hub.publish(game),
                Err(Error::Store(StoreError::Database(_) | StoreError::Overloaded)) => {
                    sleep(RETRY_PAUSE).await;
                }
                Err(error) => return tracing::warn!(%error, "cannot relay a change"),
            }
        }
    }
}

/// Does `chore` again and again, pausing unless it says that there is more to do.
async fn repeat<F: Future<Output = Result<bool>>>(
    name: &str,
    pause: Duration,
    chore: impl Fn() -> F,
) {
    loop {
        match chore().await {
            Ok(true) => {}
            Ok(false) => sleep(pause).await,
            Err(error) => {
                tracing::warn!(%error, "cannot {name}");
                sleep(pause.max(RETRY_PAUSE)).await;
            }
        }
    }
}
