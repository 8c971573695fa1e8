use actix_web::http::StatusCode;

use super::Name;
use crate::{
    db,
    http::{ApiError, code::Code},
};

pub const TOKEN_REQUIRED: Code = Code::new(
    StatusCode::UNAUTHORIZED,
    "token_required",
    "only a registered player's token can do this",
);
pub const INVALID_TOKEN: Code = Code::new(
    StatusCode::UNAUTHORIZED,
    "invalid_token",
    "the token is unknown or has been revoked",
);
pub const NOT_YOUR_SEAT: Code =
    Code::new(StatusCode::FORBIDDEN, "not_your_seat", "the caller may not act for that player");
pub const GUESTS_DISABLED: Code =
    Code::new(StatusCode::FORBIDDEN, "guests_disabled", "the server seats only registered players");
pub const SUSPENDED: Code =
    Code::new(StatusCode::FORBIDDEN, "suspended", "the operator has suspended the player");
pub const BLOCKED: Code =
    Code::new(StatusCode::FORBIDDEN, "blocked", "the other player has blocked this one");
pub const PLAYER_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "player_not_found", "no player has this name");

/// What any route that needs a token can answer.
pub const SIGNED_IN: &[Code] = &[TOKEN_REQUIRED, INVALID_TOKEN];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no player {0:?}; a player exists once they register or are named in a game")]
    NotFound(String),
    #[error(
        "no registered player is called \"{0}\"; check the name, or give it as a guest's `name`"
    )]
    NotRegistered(Name),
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
    #[error("{0} is suspended and cannot start or join games; ask the server's operator")]
    Suspended(Name),
    #[error("{by} has blocked {name}; choose another opponent")]
    Blocked { by: Name, name: Name },
    #[error("the other player has deleted their account")]
    Erased,
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotFound(_) | Error::NotRegistered(_) | Error::Erased => PLAYER_NOT_FOUND,
            Error::TokenRequired(_) => TOKEN_REQUIRED,
            Error::InvalidToken => INVALID_TOKEN,
            Error::NotYourSeat(_) => NOT_YOUR_SEAT,
            Error::GuestsDisabled => GUESTS_DISABLED,
            Error::Suspended(_) => SUSPENDED,
            Error::Blocked { .. } => BLOCKED,
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
