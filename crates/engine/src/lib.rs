//! A five-in-a-row engine for every rule and size of [`gomoku_rules`].
//!
//! ```
//! use gomoku_engine::{Engine, Level};
//! use gomoku_rules::{Position, Rule, Size, parse_points};
//!
//! let mut position = Position::new(Rule::Freestyle, Size::default());
//! for point in parse_points("h8 a1 i8 a2 j8 a3 o15 a4 k8")? {
//!     position.play(point)?;
//! }
//! let reply = Engine::new().reply(&position, Level::default(), 7);
//! assert_eq!(reply, Some("a5".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Squares, scores and depths are small bounded numbers that change type in every hot loop.
#![allow(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_precision_loss,
    clippy::cast_sign_loss
)]

mod analysis;
mod beginner;
mod board;
mod decisions;
mod defences;
mod engine;
mod eval;
mod hint;
mod level;
mod pattern;
mod profile;
mod proof;
mod restriction;
mod review;
mod score;
mod search;
mod simd;
mod solver;
mod square;
mod strength;
#[cfg(feature = "training")]
#[doc(hidden)]
pub mod training;

pub use analysis::{Analysis, Line};
pub use engine::Engine;
pub use level::Level;
pub use proof::ForcedWin;
pub use review::{Annotation, Fault, Grade, Reason, Remark, Review};
pub use score::Score;
pub use search::{Limits, Report, Stop};
pub use strength::Strength;
