//! The rules of five in a row: freestyle, standard, renju and caro.
//!
//! The crate does no I/O and has no clock or randomness. It has three layers:
//!
//! - a [`Board`] holds stones, and a [`Rule`] says which lines win and which points are forbidden;
//! - a [`Position`] is a sequence of legal moves and passes, with wins, draws and undo;
//! - a [`referee::Game`] seats two players at a position, with openings, offers and clocks. A plain
//!   [`Game`] is the same with free and swap2 openings only.
//!
//! ```
//! use gomoku_rules::{Color, Position, Rule, Size, parse_points};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::default());
//! for point in parse_points("h8 a1 i8 a2 j8 a3 k8 a4 l8")? {
//!     position.play(point)?;
//! }
//! assert_eq!(position.winner(), Some(Color::Black));
//!
//! position.undo();
//! assert_eq!(position.turn(), Color::Black);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod basic;
mod board;
mod color;
mod line;
mod opening_name;
mod pass;
mod point;
mod position;
pub mod referee;
mod renju;
mod rule;
mod size;
mod start;
mod symmetry;

pub use basic::{Action, Choice, Game, Opening, Play, Refusal, Step, Swap2, Terms};
pub use board::Board;
pub use color::Color;
pub use opening_name::OpeningName;
pub use pass::{IllegalPass, Pass};
pub use point::{ParsePointError, Point, parse_points};
pub use position::{IllegalMove, Position, Verdict};
pub use referee::{
    clock::{Clocks, TimeControl},
    deadline::Deadlines,
    phase::{Offer, OfferKind, Outcome, Phase, Reason},
    seat::Seat,
    time::Timestamp,
};
pub use renju::Foul;
pub use rule::{ParseRuleError, Rule};
pub use size::{Size, SizeError};
pub use start::{Setup, Start, StartError};
pub use symmetry::Symmetries;
