//! Work that happens without a request: periodic tasks, and durable jobs.

mod queue;

use std::{fmt::Display, time::Duration};

pub use queue::{Job, MAX_PER_CLIENT, NewJob, Queue, TooManyJobs};
use tokio::time::sleep;

const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// What one round of a periodic task has left to do.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backlog {
    Empty,
    /// The next round starts at once.
    More,
}

impl Backlog {
    /// After a round that dealt with `rows`. Only one that finds none shows that none is left.
    pub const fn after(rows: u64) -> Self {
        if rows == 0 { Self::Empty } else { Self::More }
    }
}

/// Does `round` again and again. `name` completes "cannot" in the log.
pub async fn periodically<Round, E>(name: &str, pause: Duration, round: impl Fn() -> Round)
where
    Round: Future<Output = Result<Backlog, E>>,
    E: Display,
{
    loop {
        match round().await {
            Ok(Backlog::More) => {}
            Ok(Backlog::Empty) => sleep(pause).await,
            Err(error) => {
                tracing::warn!(%error, "cannot {name}");
                sleep(pause.max(RETRY_PAUSE)).await;
            }
        }
    }
}
