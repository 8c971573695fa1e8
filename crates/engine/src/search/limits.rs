use std::{
    num::NonZeroUsize,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

/// When a search stops: at the first limit that it reaches. The default has none, and one thread.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
    /// What `time` is measured by, if not by the wall clock.
    pub(crate) clock: Option<fn() -> Duration>,
    pub(crate) stop: Option<Stop>,
    /// How many Lazy SMP threads search besides the caller's.
    pub(crate) helpers: usize,
}

/// Ends searches from another thread. Its clones are the same signal.
#[derive(Debug, Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Makes every search that has this signal settle for what it has found.
    pub fn raise(&self) {
        self.0.store(true, Relaxed);
    }

    pub(super) fn is_raised(&self) -> bool {
        self.0.load(Relaxed)
    }
}

impl Limits {
    /// Looks at most this many plies ahead, apart from forced sequences.
    #[must_use]
    pub const fn depth(mut self, plies: u8) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Visits about this many positions, which on one thread gives the same result on every machine.
    #[must_use]
    pub const fn nodes(mut self, nodes: u64) -> Self {
        self.nodes = Some(nodes);
        self
    }

    /// Takes at most about this long.
    #[must_use]
    pub const fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Measures [`time`](Self::time) by `now` instead of the wall clock, such as by the thread's
    /// processor time.
    ///
    /// `now` gives the time since any fixed start, and never goes back. Each thread of a search
    /// compares only its own readings.
    #[must_use]
    pub const fn clock(mut self, now: fn() -> Duration) -> Self {
        self.clock = Some(now);
        self
    }

    /// Ends when `stop` is raised.
    #[must_use]
    pub fn stop(mut self, stop: Stop) -> Self {
        self.stop = Some(stop);
        self
    }

    /// Searches on this many threads, which share the transposition table.
    #[must_use]
    pub const fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.helpers = threads.get() - 1;
        self
    }

    pub(super) fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        self.clock.map_or_else(|| START.elapsed(), |now| now())
    }
}
