use std::fmt::Display;

use super::MAX_BYTES;

/// How much of a piece of the file a message quotes.
const QUOTED_CHARS: usize = 40;

/// Why a file was not read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file is over [`MAX_BYTES`].
    #[error("the file is over the limit of {MAX_BYTES} bytes")]
    TooLarge,
    /// The file holds this many games, and none was chosen.
    #[error("the file holds {0} games")]
    SeveralGames(usize),
    /// The chosen game is past the last.
    #[error("there is no game {asked}; the file's games run from 1 to {count}")]
    NoSuchGame {
        /// The number that was chosen.
        asked: usize,
        /// How many games there are.
        count: usize,
    },
    /// The file is broken or ambiguous, as the text says.
    #[error("{0}")]
    Invalid(String),
    /// The file holds more games than the caller takes.
    #[error("the file holds more than {limit} games; split it")]
    TooManyGames {
        /// The most that the caller takes.
        limit: usize,
    },
}

pub type Result<T> = std::result::Result<T, ReadError>;

impl ReadError {
    pub(super) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(super) fn at_line(line: usize, cause: impl Display) -> Self {
        Self::Invalid(format!("line {line}: {cause}"))
    }
}

/// The start of `text`, in quotes and with its control characters escaped.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTED_CHARS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
