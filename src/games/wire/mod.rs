//! The JSON and text that clients send and receive. Only these types fix its names and shapes.

pub mod commands;
pub mod game;
pub mod new_game;
pub mod parts;
pub mod queries;
pub mod start;
pub mod text;
mod words;

use gomoku_rules::Size;

use crate::http::bounded::Bounded;

const MAX_PLIES: u64 = Size::MAX.area() as u64;

/// A number of moves from the start of a game.
pub type Ply = Bounded<u16, 0, MAX_PLIES>;
