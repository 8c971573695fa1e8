use actix_web::http::StatusCode;
use gomoku_records::{ReadError, WriteError};

use crate::{
    games,
    http::{ApiError, code::Code},
    shares::workers,
};

pub const INVALID_RECORD: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "invalid_record",
    "the file is broken, ambiguous or of no known format",
);
pub const SEVERAL_GAMES: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "several_games",
    "the file holds several games; pick one with `game`",
);
pub const TOO_MANY_GAMES: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "too_many_games",
    "the file holds more than 2,000 games",
);
pub const NOT_EXPORTABLE: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "not_exportable",
    "the format cannot hold this game",
);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Unreadable(ReadError),
    #[error(
        "the file holds {0} games; pick one with ?game=1 to ?game={0}, or send them all to POST /imports"
    )]
    SeveralGames(usize),
    #[error(transparent)]
    NotExportable(#[from] WriteError),
    #[error(transparent)]
    Games(#[from] games::Error),
    #[error(transparent)]
    Workers(#[from] workers::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Unreadable(ReadError::TooManyGames { .. }) => TOO_MANY_GAMES,
            Error::Unreadable(_) => INVALID_RECORD,
            Error::SeveralGames(_) => SEVERAL_GAMES,
            Error::NotExportable(_) => NOT_EXPORTABLE,
            Error::Games(error) => return error.into(),
            Error::Workers(error) => return error.into(),
        };
        Self::new(code, error)
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::SeveralGames(count) => Self::SeveralGames(count),
            _ => Self::Unreadable(error),
        }
    }
}
