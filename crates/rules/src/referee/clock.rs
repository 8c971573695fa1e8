//! Clocks are not stored: they follow from the steps, so an undo restores them.

use std::time::Duration;

use super::{Game, Opening, Phase, Seat, Timestamp};

/// How much time each seat has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    /// The time on each clock at the start.
    pub initial: Duration,
    /// The time added when the turn passes to the other seat, or in swap2 after each step.
    pub increment: Duration,
}

/// Both clocks, as they stood when the present turn began or the game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clocks {
    /// The time left, by [`Seat::index`].
    pub left: [Duration; 2],
    /// Whose time is running, and since when.
    pub running: Option<(Seat, Timestamp)>,
}

impl Game {
    /// The clocks of a timed game. They start once each seat has acted.
    #[must_use]
    pub fn clocks(&self) -> Option<Clocks> {
        let control = self.terms.time_control?;
        let mut clocks = Clocks { left: [control.initial; 2], running: None };
        let Some(untimed) = self.underway_after else { return Some(clocks) };

        let is_timed = |seat| self.untimed_seat != Some(seat);
        let seat = self.seat_to_act();
        for (index, step) in self.steps.iter().enumerate().skip(untimed) {
            if !is_timed(step.seat) {
                continue;
            }
            let left = &mut clocks.left[step.seat.index()];
            *left = left.saturating_sub(step.took);
            let next_seat = self.steps.get(index + 1).map_or(seat, |next| next.seat);
            // Saved swap2 games were played with an increment for each step, and keep their times.
            if next_seat != step.seat || self.terms.opening == Opening::Swap2 {
                *left = left.saturating_add(control.increment);
            }
        }
        match self.phase {
            _ if !is_timed(seat) => {}
            Phase::Playing { since, .. } => clocks.running = Some((seat, since)),
            Phase::Over(outcome) => {
                let left = &mut clocks.left[seat.index()];
                *left = left.saturating_sub(outcome.last_turn);
            }
            Phase::Waiting | Phase::Aborted => {}
        }
        Some(clocks)
    }

    /// When the running clock reaches zero.
    #[must_use]
    pub fn flag_falls_at(&self) -> Option<Timestamp> {
        let clocks = self.clocks()?;
        let (seat, since) = clocks.running?;
        Some(since + clocks.left[seat.index()])
    }
}
