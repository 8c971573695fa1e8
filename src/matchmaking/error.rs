use actix_web::http::StatusCode;

use crate::{
    db,
    games::{self, GameId},
    http::{
        ApiError,
        code::{self, Code},
        idempotency::KEY_REUSED,
    },
    players,
};

pub const SEEK_NOT_FOUND: Code = Code::new(
    StatusCode::NOT_FOUND,
    "seek_not_found",
    "the player has no such seek; it may have ended or been replaced",
);
pub const SEEK_MATCHED: Code =
    Code::new(StatusCode::CONFLICT, "seek_matched", "the seek has its game already");

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("you have no seek {0:?}; it may have ended or been replaced, so seek again")]
    NotFound(String),
    #[error("the seek has been matched; play or abort the game {0}")]
    Matched(GameId),
    #[error("{KEY_REUSED}")]
    KeyReused,
    #[error(transparent)]
    Games(#[from] games::Error),
    #[error(transparent)]
    Players(#[from] players::Error),
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotFound(_) => SEEK_NOT_FOUND,
            Error::Matched(_) => SEEK_MATCHED,
            Error::KeyReused => code::IDEMPOTENCY_KEY_REUSED,
            Error::Games(error) => return error.into(),
            Error::Players(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
