//! Deadlines and an arbiter's decisions, as on [`referee::Game`](crate::referee::Game).
#![allow(missing_docs, clippy::missing_errors_doc)]

use super::{Game, Refusal};
use crate::{Deadlines, Seat, Timestamp};

impl Game {
    #[must_use]
    pub fn with_deadlines(self, deadlines: Deadlines) -> Self {
        Self { inner: self.inner.with_deadlines(deadlines), ..self }
    }

    #[must_use]
    pub fn with_untimed_seat(self, seat: Seat) -> Self {
        Self { inner: self.inner.with_untimed_seat(seat), ..self }
    }

    #[must_use]
    pub fn with_underway_after(self, steps: Option<usize>) -> Self {
        Self { inner: self.inner.with_underway_after(steps), ..self }
    }

    #[must_use]
    pub const fn underway_after(&self) -> Option<usize> {
        self.inner.underway_after()
    }

    #[must_use]
    pub const fn deadlines(&self) -> Deadlines {
        self.inner.deadlines()
    }

    #[must_use]
    pub fn deadline(&self) -> Option<Timestamp> {
        self.inner.deadline()
    }

    pub fn check_deadline(&mut self, now: Timestamp) -> bool {
        self.inner.check_deadline(now)
    }

    pub fn adjudicate(&mut self, winner: Option<Seat>, now: Timestamp) -> Result<(), Refusal> {
        self.inner.adjudicate(winner, now).map_err(Refusal::of)
    }

    pub fn annul(&mut self) -> Result<(), Refusal> {
        self.inner.annul().map_err(Refusal::of)
    }
}
