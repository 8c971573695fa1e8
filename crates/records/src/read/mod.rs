//! From bytes to games: tell the format, cut the file into games, note what each says, and replay that.

mod ccgc;
mod decode;
mod draft;
mod error;
mod file;
mod grid;
mod interpret;
mod link;
mod moves;
mod playok;
mod pos;
pub mod psq;
mod renlib;
mod replay;
mod result;
mod rule;
mod sav;
mod sgf;
mod start;

use std::num::NonZeroUsize;

pub use decode::{Encoding, ParseEncodingError};
pub use error::ReadError;
use error::Result;
use file::File;
use gomoku_rules::{Color, Rule, Size};
use interpret::interpret;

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
    /// The text's encoding, unless it has a byte order mark. Otherwise it is declared or guessed.
    pub encoding: Option<Encoding>,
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
    let file = File::open(bytes, options.encoding)?;
    let asked = options.game.map_or(1, NonZeroUsize::get);
    let mut count = 0;
    let mut chosen = None;
    for game in file.games() {
        count += 1;
        if count == asked {
            chosen = Some(game);
        }
    }
    if count > 1 && options.game.is_none() {
        return Err(ReadError::SeveralGames(count));
    }
    let game = chosen.ok_or(ReadError::NoSuchGame { asked, count })?;
    interpret(&file.draft(game)?, options)
}

/// Reads every game of a file, in order and in linear time. A broken game gives its own error, and
/// costs no other. [`ReadOptions::game`] is ignored.
///
/// ```
/// use gomoku_records::{ReadOptions, read_all};
///
/// let games = read_all(b"(;DT[2025-03-01];B[hh]) (;B[h8])", &ReadOptions::default(), 100)?;
/// assert_eq!(games[0].clone()?.record.info.date.as_deref(), Some("2025-03-01"));
/// assert!(games[1].is_err());
/// # Ok::<(), gomoku_records::ReadError>(())
/// ```
///
/// # Errors
/// If the file is too large, is empty, is not text where it should be, or holds more than
/// `max_games`. That is known before any game is played out.
pub fn read_all(
    bytes: &[u8],
    options: &ReadOptions,
    max_games: usize,
) -> Result<Vec<Result<Reading>>> {
    let file = File::open(bytes, options.encoding)?;
    let games: Vec<_> = file.games().take(max_games.saturating_add(1)).collect();
    if games.len() > max_games {
        return Err(ReadError::TooManyGames { limit: max_games });
    }
    Ok(games.into_iter().map(|game| interpret(&file.draft(game)?, options)).collect())
}
