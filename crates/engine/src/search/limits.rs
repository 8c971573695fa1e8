use std::time::{Duration, Instant};

/// When a search stops: at the first limit that it reaches. The default has none.
#[derive(Debug, Clone, Default)]
pub struct Limits {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Duration>,
}

impl Limits {
    /// Looks at most this many plies ahead, apart from forced sequences.
    #[must_use]
    pub const fn depth(mut self, plies: u8) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Visits about this many positions, which gives the same result on every machine.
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
                || self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
        }
    }

    /// Once this is true, the scores that the search returns mean nothing.
    pub const fn is_spent(&self) -> bool {
        self.spent
    }
}
