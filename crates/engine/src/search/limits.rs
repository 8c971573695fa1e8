use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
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

    fn is_raised(&self) -> bool {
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
}

/// Counts a search's nodes against its limits.
pub struct Budget {
    pub limits: Limits,
    pub nodes: u64,
    started: Instant,
    spent: bool,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self { limits, nodes: 0, started: Instant::now(), spent: false }
    }

    pub fn count_node(&mut self) {
        self.nodes += 1;
        // Reading the clock costs as much as a node does.
        if self.nodes.is_multiple_of(64) {
            self.spent |= self.limits.nodes.is_some_and(|nodes| self.nodes >= nodes)
                || self.limits.time.is_some_and(|time| self.started.elapsed() >= time)
                || self.limits.stop.as_ref().is_some_and(Stop::is_raised);
        }
    }

    /// Once this is true, the scores that the search returns mean nothing.
    pub const fn is_spent(&self) -> bool {
        self.spent
    }

    /// Whether this share of the positions or of the time is gone.
    pub fn has_used(&self, share: f32) -> bool {
        self.limits.nodes.is_some_and(|nodes| self.nodes as f32 >= nodes as f32 * share)
            || self.limits.time.is_some_and(|time| self.started.elapsed() >= time.mul_f32(share))
    }

    /// Limits for one part of the work: this share of what is left.
    pub fn share(&self, share: f32) -> Limits {
        let nodes = |nodes: u64| (nodes.saturating_sub(self.nodes) as f32 * share) as u64;
        let time = |time: Duration| time.saturating_sub(self.started.elapsed()).mul_f32(share);
        Limits {
            nodes: self.limits.nodes.map(nodes),
            time: self.limits.time.map(time),
            ..self.limits.clone()
        }
    }
}
