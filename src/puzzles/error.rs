use actix_web::http::StatusCode;
use gomoku_puzzles::{LineError, OutOfNodes};
use gomoku_rules::IllegalMove;

use crate::{
    db,
    games::error::{FORBIDDEN_POINT, POINT_OCCUPIED, POINT_OUT_OF_RANGE},
    http::{
        ApiError,
        code::{self, Code},
    },
    shares::workers,
};

pub const PUZZLE_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "puzzle_not_found", "there is no such puzzle");

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no puzzle {0:?}; use the id that GET /puzzles/next gave")]
    NotFound(String),
    #[error("there are no puzzles for this rule; choose freestyle, standard or renju")]
    NoneForRule,
    #[error(transparent)]
    Line(#[from] LineError),
    #[error("the puzzle's solution was not found")]
    NoSolution(#[from] OutOfNodes),
    #[error(transparent)]
    Workers(#[from] workers::Error),
    #[error(transparent)]
    Database(#[from] db::Error),
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NotFound(_) | Error::NoneForRule => PUZZLE_NOT_FOUND,
            Error::Line(LineError::Illegal(_, IllegalMove::Occupied(..))) => POINT_OCCUPIED,
            Error::Line(LineError::Illegal(_, IllegalMove::OffBoard(..))) => POINT_OUT_OF_RANGE,
            Error::Line(LineError::Illegal(_, IllegalMove::Forbidden(..))) => FORBIDDEN_POINT,
            Error::Line(_) => code::INVALID_REQUEST,
            Error::NoSolution(_) => code::INTERNAL_ERROR,
            Error::Workers(error) => return error.into(),
            Error::Database(error) => return error.into(),
        };
        Self::new(code, error)
    }
}
