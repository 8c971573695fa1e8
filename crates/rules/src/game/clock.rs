//! Clocks are not stored: they follow from the steps, so an undo restores them.

use std::time::Duration;

use super::{Game, Outcome, Phase, Reason, Seat, Timestamp};

/// How much time each seat has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimeControl {
    /// The time on each clock at the start.
    pub initial: Duration,
    /// The time added after each timed step.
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
        for step in self.steps.iter().skip(untimed).filter(|step| is_timed(step.seat)) {
            let left = &mut clocks.left[step.seat.index()];
            *left = left.saturating_sub(step.took).saturating_add(control.increment);
        }
        let seat = self.seat_to_act();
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

    /// Ends the game if the running clock has reached zero by `now`, and says whether it did.
    pub fn check_flag(&mut self, now: Timestamp) -> bool {
        let Some(fell) = self.flag_falls_at().filter(|&fell| fell <= now) else { return false };
        self.phase = Phase::Over(Outcome {
            winner: Some(!self.seat_to_act()),
            reason: Reason::Timeout,
            last_turn: self.turn_length(fell),
        });
        true
    }
}
