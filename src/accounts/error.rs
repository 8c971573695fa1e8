use actix_web::http::StatusCode;

use crate::{
    db,
    http::{
        ApiError,
        code::{self, Code},
    },
    players::{self, Name},
};

pub const NAME_TAKEN: Code =
    Code::new(StatusCode::CONFLICT, "name_taken", "a guest or a registered player has this name");

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the name \"{0}\" is in use; choose another")]
    NameTaken(Name),
    #[error("token: it cannot be used; send a new random one, or leave it out")]
    TokenInUse,
    #[error(transparent)]
    Players(#[from] players::Error),
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NameTaken(_) => NAME_TAKEN,
            Error::TokenInUse => code::INVALID_REQUEST,
            Error::Players(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
