//! How long the engine may think.

use std::time::{Duration, SystemTime};

use super::game::{Color, Game};

/// A clock's time is spread as if this many moves were always still to come.
const MOVES_TO_GO: u32 = 20;
/// Kept back for the move's way to the server.
const LAG: Duration = Duration::from_millis(200);
/// How long past its time an engine may take before it is taken to hang.
pub const GRACE: Duration = Duration::from_secs(5);

/// What limits a turn.
#[derive(Clone, Copy)]
pub struct Timing {
    /// The most that the bot's owner allows for a move.
    pub longest: Duration,
    /// Until the game is lost, by whichever of its limits comes first.
    pub until_deadline: Option<Duration>,
    pub clock: Option<Clock>,
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub initial: Duration,
    pub increment: Duration,
    pub left: Duration,
}

impl Timing {
    /// Goes by the server's `date`, as this machine's time may differ.
    pub fn of(game: &Game, color: Color, date: Option<SystemTime>, longest: Duration) -> Self {
        let now = date.into_iter().fold(*game.updated_at.0, SystemTime::max);
        let deadline = game.deadline.as_ref();
        let clock = game.clock.as_ref().map(|clock| Clock {
            initial: Duration::from_secs(clock.initial_s),
            increment: Duration::from_secs(clock.increment_s),
            left: Duration::from_millis(if color == Color::Black {
                clock.black_ms
            } else {
                clock.white_ms
            }),
        });
        let until_deadline = deadline.map(|at| at.0.duration_since(now).unwrap_or_default());
        Self { longest, until_deadline, clock }
    }

    /// The same, once `spent` has gone.
    pub fn after(self, spent: Duration) -> Self {
        Self {
            until_deadline: self.until_deadline.map(|left| left.saturating_sub(spent)),
            clock: self
                .clock
                .map(|clock| Clock { left: clock.left.saturating_sub(spent), ..clock }),
            ..self
        }
    }

    /// What the engine is told that it has.
    pub fn thinking(self) -> Duration {
        let by_clock = self.clock.map(|clock| clock.left / MOVES_TO_GO + clock.increment / 2);
        let by_deadline = self.usable().map(|usable| usable / 3);
        by_clock.into_iter().chain(by_deadline).fold(self.longest, Duration::min)
    }

    /// How long it is waited for. That leaves time to ask another.
    pub fn patience(self) -> Duration {
        let by_deadline = self.until_deadline.map(|left| left * 2 / 3);
        by_deadline.into_iter().fold(self.thinking() + GRACE, Duration::min)
    }

    fn usable(self) -> Option<Duration> {
        self.until_deadline.map(|left| left.saturating_sub(LAG))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_sets_the_time_and_a_hang_leaves_some() {
        let seconds = Duration::from_secs;
        let clock = |left, increment| {
            Some(Clock {
                initial: seconds(600),
                increment: seconds(increment),
                left: seconds(left),
            })
        };
        for (clock, deadline, thinking_ms, patience_ms) in [
            (None, None, 5000, 10_000),
            (clock(600, 0), Some(600), 5000, 10_000),
            (clock(20, 2), Some(20), 2000, 7000),
            (clock(1, 10), Some(1), 266, 666),
            (None, Some(3), 933, 2000),
        ] {
            let timing =
                Timing { longest: seconds(5), until_deadline: deadline.map(seconds), clock };
            assert_eq!(timing.thinking().as_millis(), thinking_ms);
            assert_eq!(timing.patience().as_millis(), patience_ms);
        }
    }
}
