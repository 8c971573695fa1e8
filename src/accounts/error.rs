use actix_web::http::StatusCode;

use super::MAX_BLOCKS;
use crate::{
    db, games,
    http::{
        ApiError,
        code::{self, Code},
    },
    players::{self, Name},
    shares::workers,
    tournaments,
};

pub const NAME_TAKEN: Code = Code::new(
    StatusCode::CONFLICT,
    "name_taken",
    "a guest or a registered player has this name, or one that looks the same",
);
pub const REGISTRATION_CLOSED: Code = Code::new(
    StatusCode::FORBIDDEN,
    "registration_closed",
    "only the operator makes and names players",
);
pub const WRONG_CREDENTIALS: Code =
    Code::new(StatusCode::UNAUTHORIZED, "wrong_credentials", "the name or the password is wrong");
pub const TOO_MANY_ATTEMPTS: Code = Code::new(
    StatusCode::TOO_MANY_REQUESTS,
    "too_many_attempts",
    "there have been too many wrong passwords; wait for `Retry-After`",
);
pub const TOKEN_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "token_not_found", "the player has no token with this id");
pub const TOO_MANY_BLOCKS: Code =
    Code::new(StatusCode::CONFLICT, "too_many_blocks", "the player has blocked as many as one may");

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the name \"{0}\" is in use, or looks like one that is; choose another")]
    NameTaken(Name),
    #[error("token: it cannot be used; send a new random one, or leave it out")]
    TokenInUse,
    #[error("on this server, only the operator makes and names players; sign in through their app")]
    RegistrationClosed,
    #[error("the name or the password is wrong")]
    WrongCredentials,
    #[error("there have been too many wrong passwords; try again in {seconds} s")]
    TooManyAttempts { seconds: u64 },
    #[error("you have no token {0:?}; GET /me/tokens lists their ids")]
    TokenNotFound(String),
    #[error("a player may block {MAX_BLOCKS} others; unblock one first")]
    TooManyBlocks,
    #[error("{0}")]
    Invalid(&'static str),
    #[error(transparent)]
    Players(#[from] players::Error),
    #[error(transparent)]
    Games(#[from] games::Error),
    #[error(transparent)]
    Tournaments(#[from] tournaments::Error),
    #[error(transparent)]
    Workers(#[from] workers::Error),
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NameTaken(_) => NAME_TAKEN,
            Error::TokenInUse | Error::Invalid(_) => code::INVALID_REQUEST,
            Error::RegistrationClosed => REGISTRATION_CLOSED,
            Error::WrongCredentials => WRONG_CREDENTIALS,
            Error::TooManyAttempts { seconds } => {
                return Self::new(TOO_MANY_ATTEMPTS, error).retry_after(seconds);
            }
            Error::TokenNotFound(_) => TOKEN_NOT_FOUND,
            Error::TooManyBlocks => TOO_MANY_BLOCKS,
            Error::Players(error) => return error.into(),
            Error::Games(error) => return error.into(),
            Error::Tournaments(error) => return error.into(),
            Error::Workers(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
