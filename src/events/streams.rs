use tokio_util::sync::CancellationToken;

use crate::shares::{ClientId, Lease, Quota};

/// A client who is alone may have four streams in five.
const MULTIPLE_OF_FREE: usize = 4;

#[derive(Debug, thiserror::Error)]
#[error("you have your share of this server's {0} event streams; close one, or try again shortly")]
pub struct TooManyStreams(usize);

/// This replica's event streams, on topics of every kind.
#[derive(Clone)]
pub struct Streams {
    quota: Quota,
    stopping: CancellationToken,
}

/// One open stream's place among them.
pub struct Slot {
    /// Cancelled at shutdown.
    pub stopping: CancellationToken,
    _lease: Lease,
}

impl Streams {
    pub fn new(max: usize, stopping: CancellationToken) -> Self {
        Self { quota: Quota::new(max, MULTIPLE_OF_FREE), stopping }
    }

    pub const fn max(&self) -> usize {
        self.quota.capacity()
    }

    pub fn open(&self) -> usize {
        self.quota.held()
    }

    pub fn admit(&self, client: ClientId) -> Result<Slot, TooManyStreams> {
        let mut lease = self.quota.lease(client);
        if !lease.grow(1) {
            return Err(TooManyStreams(self.max()));
        }
        Ok(Slot { stopping: self.stopping.child_token(), _lease: lease })
    }
}
