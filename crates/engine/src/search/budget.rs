//! Counts a search's nodes and time against its limits.

use std::time::Duration;

use super::{Limits, Stop};

/// Reading the clock costs as much as a node does, so as a rule it is read once in this many.
const POLL_NODES: u64 = 64;
/// Where nodes are so slow that readings come further apart than this, it is read at every one.
const SLOW_POLL: Duration = Duration::from_millis(1);

pub struct Budget {
    pub limits: Limits,
    pub nodes: u64,
    started: Duration,
    /// How much time had gone at the last poll.
    polled: Duration,
    /// The limits are polled when the count has none of these bits.
    poll_mask: u64,
    spent: bool,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        let started = limits.now();
        Self { limits, nodes: 0, started, polled: Duration::ZERO, poll_mask: 0, spent: false }
    }

    pub fn count_node(&mut self) {
        self.nodes += 1;
        if self.nodes & self.poll_mask == 0 {
            self.poll();
        }
    }

    pub fn count_nodes(&mut self, nodes: u8) {
        for _ in 0..nodes {
            self.count_node();
        }
    }

    #[cold]
    fn poll(&mut self) {
        let elapsed = self.elapsed();
        let is_slow = elapsed > self.polled + SLOW_POLL;
        self.polled = elapsed;
        self.poll_mask = if is_slow { 0 } else { (2 * self.poll_mask + 1) % POLL_NODES };

        // A limit on nodes must end a search at the same node however fast it runs.
        let is_due = self.nodes.is_multiple_of(POLL_NODES);
        if is_due {
            self.spent |= self.limits.nodes.is_some_and(|nodes| self.nodes >= nodes);
        }
        // Even with no time, a search gets its first few nodes if they are quick.
        if is_due || elapsed > SLOW_POLL {
            self.spent |= self.limits.time.is_some_and(|time| elapsed >= time);
            self.spent |= self.limits.stop.as_ref().is_some_and(Stop::is_raised);
        }
    }

    fn elapsed(&self) -> Duration {
        self.limits.now().saturating_sub(self.started)
    }

    /// Once this is true, the scores that the search returns mean nothing.
    pub const fn is_spent(&self) -> bool {
        self.spent
    }

    /// Whether this share of the positions or of the time is gone.
    pub fn has_used(&self, share: f32) -> bool {
        self.limits.nodes.is_some_and(|nodes| self.nodes as f32 >= nodes as f32 * share)
            || self.limits.time.is_some_and(|time| self.elapsed() >= time.mul_f32(share))
    }

    /// Limits for one part of the work: this share of what is left.
    pub fn share(&self, share: f32) -> Limits {
        let nodes = |nodes: u64| (nodes.saturating_sub(self.nodes) as f32 * share) as u64;
        let time = |time: Duration| time.saturating_sub(self.elapsed()).mul_f32(share);
        Limits {
            nodes: self.limits.nodes.map(nodes),
            time: self.limits.time.map(time),
            ..self.limits.clone()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    thread_local! {
        static NOW: Cell<Duration> = const { Cell::new(Duration::from_secs(1_000)) };
    }

    /// How many nodes of this length a search visits within `limits`.
    fn visited(limits: Limits, node: Duration) -> u64 {
        let mut budget = Budget::new(limits.clock(|| NOW.get()));
        while !budget.is_spent() {
            NOW.set(NOW.get() + node);
            budget.count_node();
        }
        budget.nodes
    }

    #[test]
    fn slow_nodes_do_not_run_over_the_time() {
        let limits = Limits::default().time(Duration::from_millis(100));
        assert_eq!(visited(limits.clone(), Duration::from_millis(20)), 5);
        assert_eq!(visited(limits, Duration::from_micros(1)), 100_032);
    }

    #[test]
    fn a_limit_on_nodes_does_not_depend_on_their_speed() {
        for node in [Duration::ZERO, Duration::from_micros(100), Duration::from_secs(1)] {
            assert_eq!(visited(Limits::default().nodes(100), node), 128);
        }
    }
}
