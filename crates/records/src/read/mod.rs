//! From bytes to a game: decode the text, tell its format, note what it says, and replay that.

mod decode;
mod draft;
mod error;
mod grid;
mod moves;
mod playok;
pub mod psq;
mod replay;
mod rule;
mod sgf;
mod start;

use std::num::NonZeroUsize;

use draft::Draft;
pub use error::ReadError;
use error::Result;
use gomoku_rules::{Color, Rule, Size};

use crate::Record;

/// The largest file that is read.
pub const MAX_BYTES: usize = 8 << 20;
/// How deeply an SGF file's variations may nest.
pub const MAX_NESTING: usize = 100_000;

/// What the caller knows of a file. The default leaves everything to the file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Overrides the file's rule. If neither gives one, it is freestyle.
    pub rule: Option<Rule>,
    /// Overrides the file's size. If neither gives one, it is 15.
    pub size: Option<Size>,
    /// The colour of the first move, where the file's moves have none, or there are no moves.
    pub first: Option<Color>,
    /// Which game to read from a file of several, counted from 1.
    pub game: Option<NonZeroUsize>,
}

/// A game that was read.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub record: Record,
    /// What was left out or assumed, in sentences for people.
    pub warnings: Vec<String>,
}

/// Reads a game file of any known format and text encoding, in linear time and memory.
///
/// # Errors
/// If the file is broken or ambiguous. The message gives the cause, and the line or move.
pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    let text = decode::text(bytes)?;
    let wanted = options.game.map_or(0, |number| number.get() - 1);
    let Games { count, chosen } = parse(&text, wanted)?;
    if count > 1 && options.game.is_none() {
        return Err(ReadError::SeveralGames(count));
    }
    let draft = chosen.ok_or(ReadError::NoSuchGame { asked: wanted + 1, count })??;
    replay::replay(draft, options)
}

/// How many games a file holds, and the one that was wanted. A fault in another game is no matter.
struct Games {
    count: usize,
    chosen: Option<Result<Draft>>,
}

/// `wanted` counts from 0.
fn parse(text: &str, wanted: usize) -> Result<Games> {
    let only = |draft| Games { count: 1, chosen: Some(draft).filter(|_| wanted == 0) };
    if grid::matches(text) {
        Ok(only(grid::read(text)))
    } else if text.trim().is_empty() {
        Err(ReadError::invalid("the file is empty"))
    } else if psq::matches(text) {
        Ok(psq::read(text, wanted))
    } else if playok::matches(text) {
        Ok(playok::read(text, wanted))
    } else if sgf::matches(text) {
        sgf::read(text, wanted)
    } else {
        Ok(only(moves::read(text)))
    }
}
