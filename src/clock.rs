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

    /// A clock that stands still, and the way to move it on.
    #[cfg(test)]
    pub fn manual() -> (Self, impl Fn(std::time::Duration)) {
        let time = Arc::new(std::sync::Mutex::new(Timestamp::from_millis(1_800_000_000_000)));
        let shown = Arc::clone(&time);
        let advance = move |by| {
            let mut time = time.lock().expect("no holder panics");
            *time = *time + by;
        };
        (Self::new(move || *shown.lock().expect("no holder panics")), advance)
    }

    pub fn now(&self) -> Timestamp {
        self.0()
    }
}
