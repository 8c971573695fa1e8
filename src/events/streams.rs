use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_util::sync::CancellationToken;

#[derive(Debug, thiserror::Error)]
#[error("this server has its {0} event streams open; try again shortly")]
pub struct TooManyStreams(usize);

/// This replica's event streams, on topics of every kind.
#[derive(Clone)]
pub struct Streams {
    max: usize,
    free: Arc<Semaphore>,
    stopping: CancellationToken,
}

/// One open stream's place among them.
pub struct Slot {
    /// Cancelled at shutdown.
    pub stopping: CancellationToken,
    _permit: OwnedSemaphorePermit,
}

impl Streams {
    pub fn new(max: usize, stopping: CancellationToken) -> Self {
        let max = max.min(Semaphore::MAX_PERMITS);
        Self { max, free: Arc::new(Semaphore::new(max)), stopping }
    }

    pub const fn max(&self) -> usize {
        self.max
    }

    pub fn open(&self) -> usize {
        self.max - self.free.available_permits()
    }

    pub(super) fn admit(&self) -> Result<Slot, TooManyStreams> {
        let permit =
            Arc::clone(&self.free).try_acquire_owned().map_err(|_| TooManyStreams(self.max))?;
        Ok(Slot { stopping: self.stopping.child_token(), _permit: permit })
    }
}
