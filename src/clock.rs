use std::{sync::Arc, time::SystemTime};

use gomoku_rules::Timestamp;

/// Where a feature reads the time, so that a test can set it.
#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Timestamp + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Timestamp + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn system() -> Self {
        Self::new(|| Timestamp::default() + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
    }

    pub fn now(&self) -> Timestamp {
        self.0()
    }
}
