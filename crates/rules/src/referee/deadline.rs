//! Limits on a single turn, so that a game ends even if a player walks away.

use std::time::Duration;

use super::{Game, Outcome, Phase, Reason, Seat, Timestamp};

/// How long a turn may last, with or without a clock. The default sets no limit.
///
/// A seat that misses its first move aborts the game, and one that misses a later move loses.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Deadlines {
    /// For each step until both seats have acted: a first move, or the start of an opening.
    pub first_move: Option<Duration>,
    /// For every move that `first_move` does not cover.
    pub each_move: Option<Duration>,
    /// For a turn that neither of those, nor a running clock, sets a limit on.
    pub idle: Option<Duration>,
    /// Whether a seat that misses its first move loses too, as in a tournament.
    pub forfeit_first_move: bool,
}

impl Game {
    /// This game with limits on its turns.
    #[must_use]
    pub const fn with_deadlines(mut self, deadlines: Deadlines) -> Self {
        self.deadlines = deadlines;
        self
    }

    /// This game with no clock or deadline kept for `seat`, as suits a program that always answers.
    #[must_use]
    pub const fn with_untimed_seat(mut self, seat: Seat) -> Self {
        self.untimed_seat = Some(seat);
        self
    }

    /// The limits on its turns.
    #[must_use]
    pub const fn deadlines(&self) -> Deadlines {
        self.deadlines
    }

    /// When the game ends if the seat to act does nothing, by its clock or by a deadline.
    #[must_use]
    pub fn deadline(&self) -> Option<Timestamp> {
        let Phase::Playing { since, .. } = self.phase else { return None };
        let seat = self.seat_to_act();
        if self.untimed_seat == Some(seat) {
            return None;
        }
        let Deadlines { first_move, each_move, idle, .. } = self.deadlines;
        let limit =
            if self.underway_after.is_some() { each_move } else { first_move.or(each_move) };
        let ends = [limit.map(|limit| since + limit), self.flag_falls_at()];
        ends.into_iter().flatten().min().or(idle.map(|idle| since + idle))
    }

    /// Ends the game if its [`deadline`](Self::deadline) has passed by `now`, and says whether it did.
    pub fn check_deadline(&mut self, now: Timestamp) -> bool {
        let seat = self.seat_to_act();
        let loses = self.deadlines.forfeit_first_move || self.underway_after.is_some();
        self.phase = match self.deadline() {
            Some(deadline) if deadline <= now && loses => {
                let last_turn = self.turn_length(deadline);
                Phase::Over(Outcome { winner: Some(!seat), reason: Reason::Timeout, last_turn })
            }
            Some(deadline) if deadline <= now => Phase::Aborted,
            _ => return false,
        };
        true
    }
}
