use gomoku_records::{ReadError, WriteError};
use gomoku_rules::{Refusal, Size};

use crate::{model::Name, store::StoreError};

/// Why a request is refused. Each message names the value at fault and what would be accepted.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] Refusal),
    #[error("{0}")]
    Invalid(String),
    #[error("{what} is off the board; rows and columns are whole numbers from 1 to {size}")]
    OffBoard { what: String, size: Size },
    #[error("there is no game {0:?}; use the id that POST /games gave")]
    GameNotFound(String),
    #[error("there is no player {0:?}; a player exists once they register or are named in a game")]
    PlayerNotFound(String),
    #[error("the name \"{0}\" is in use; choose another")]
    NameTaken(Name),
    #[error("{0}; send their token as \"Authorization: Bearer TOKEN\"")]
    TokenRequired(String),
    #[error(
        "the token is not one that a player has; send the latest as \"Authorization: Bearer TOKEN\""
    )]
    InvalidToken,
    #[error("{0}")]
    NotYourSeat(String),
    #[error(
        "this server seats only registered players; register with POST /players and send the token"
    )]
    GuestsDisabled,
    #[error("the game is at version {current}, not {given}; load it and decide again")]
    StaleVersion { given: i64, current: i64 },
    #[error("another request changed the game first; load it and decide again")]
    LostRace,
    #[error("this Idempotency-Key was used with another body; use a new key for each new request")]
    KeyReused,
    #[error("the game is not over; ask for {0} once it has ended")]
    GameNotOver(&'static str),
    #[error("a rated game {0}")]
    RatedGame(&'static str),
    #[error("no such seat is open in this game; look for one with GET /games?status=waiting")]
    SeatTaken,
    #[error("{0} has a seat in this game already; another player must join")]
    AlreadySeated(Name),
    #[error(transparent)]
    Unreadable(ReadError),
    #[error("the file holds {0} games; pick one with ?game=1 to ?game={0}")]
    SeveralGames(usize),
    #[error(transparent)]
    NotExportable(#[from] WriteError),
    #[error("the queue for this work is full, and nothing was stored; try again shortly")]
    QueueFull,
    #[error("this server has its {0} event streams open; try again shortly")]
    TooManyStreams(usize),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("{0}")]
    Internal(&'static str),
}

pub type Result<T> = std::result::Result<T, Error>;

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::SeveralGames(count) => Self::SeveralGames(count),
            _ => Self::Unreadable(error),
        }
    }
}

impl Error {
    pub fn invalid(cause: impl std::fmt::Display) -> Self {
        Self::Invalid(cause.to_string())
    }
}
