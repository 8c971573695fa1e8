//! Loads the games that several requests are waiting for in one query.
//!
//! A trip to the database costs far more than a row does. A query starts only after each of its
//! requests was made, so none sees an older game than it would have seen alone.

use std::collections::HashMap;

use tokio::sync::{mpsc, oneshot};

use super::{
    Pool, Result, StoreError,
    games::{self, GameRow},
};
use crate::model::GameId;

const QUEUE: usize = 32_768;
const MAX_BATCH: usize = 256;

type Job = (GameId, oneshot::Sender<Result<Option<GameRow>>>);

pub struct Loader(mpsc::Sender<Job>);

impl Loader {
    pub fn start(pool: Pool) -> Self {
        let (jobs, queue) = mpsc::channel(QUEUE);
        tokio::spawn(load_batches(pool, queue));
        Self(jobs)
    }

    pub async fn load(&self, id: GameId) -> Result<Option<GameRow>> {
        let (reply, row) = oneshot::channel();
        self.0.try_send((id, reply)).map_err(|_| StoreError::Overloaded)?;
        row.await.map_err(|_| sqlx::Error::PoolClosed)?
    }
}

async fn load_batches(pool: Pool, mut queue: mpsc::Receiver<Job>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let rows = games::rows(&pool, batch.iter().map(|&(id, _)| id)).await;
        let rows: Result<HashMap<_, _>> = rows.map(|rows| rows.into_iter().collect());
        for (id, reply) in batch.drain(..) {
            let _ =
                reply.send(rows.as_ref().map(|rows| rows.get(&id).cloned()).map_err(Clone::clone));
        }
    }
}
