//! Five-in-a-row puzzles for freestyle, standard and renju, with an exact verdict on every move.
//!
//! ```
//! use gomoku_puzzles::{Set, Status};
//!
//! let puzzle = &Set::embedded().puzzles()[0];
//! let solution = puzzle.solution()?;
//!
//! let first = puzzle.judge(&solution[..1])?;
//! assert_eq!((first.status, first.reply), (Status::Continue, Some(solution[1])));
//! assert_eq!(puzzle.judge(&solution)?.status, Status::Solved);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod encoding;
mod id;
mod judge;
mod puzzle;
mod search;
mod set;

pub use audit::Audit;
pub use encoding::{DecodeError, decode, encode};
pub use id::{ParseIdError, PuzzleId};
pub use judge::{Judgement, LineError, MAX_NODES, Status};
pub use puzzle::{Goal, Puzzle};
pub use search::OutOfNodes;
pub use set::Set;
