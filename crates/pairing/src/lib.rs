//! Pairing and standings for tournaments of two-player games, as pure functions.
//!
//! Players are numbered from 0. A tournament's history is its pairings so far, round after round,
//! so a late entry is a new number, a withdrawal is a number that is no longer paired, and a
//! correction is another outcome.
//!
//! ```
//! use gomoku_pairing::{Outcome, Pairing, standings, swiss};
//!
//! let mut history = swiss(&[0, 1, 2], &[]);
//! assert_eq!(history, [Pairing::game(0, 1), Pairing::bye(2)]);
//! history[0].outcome = Some(Outcome::Draw);
//!
//! let leader = &standings(3, &history)[0];
//! assert_eq!((leader.player, leader.points.to_string()), (2, "1".into()));
//! ```

mod pairing;
mod points;
pub mod round_robin;
mod standings;
mod swiss;

pub use pairing::{Outcome, Pairing};
pub use points::Points;
pub use standings::{Standing, standings};
pub use swiss::swiss;
