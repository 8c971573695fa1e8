//! The one place where errors become HTTP answers.

use actix_web::{
    HttpResponse, ResponseError,
    http::{StatusCode, header},
};
use gomoku_rules::{IllegalMove, Refusal};
use serde::Serialize;
use utoipa::ToSchema;

use super::code::Code;
use crate::{app::Error, store::StoreError};

pub const MEDIA_TYPE: &str = "application/problem+json";
/// How much is kept of each end of a detail that quotes a very long value.
const DETAIL_END_CHARS: usize = 200;

pub type ApiResult<T> = Result<T, ApiError>;

#[derive(Debug, thiserror::Error)]
#[error("{detail}")]
pub struct ApiError {
    pub code: Code,
    detail: String,
    /// For the log alone.
    pub cause: Option<StoreError>,
}

/// An error, as RFC 9457 describes.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// The HTTP status.
    status: u16,
    /// The status in words.
    title: &'static str,
    /// What went wrong, for programs. Expect new codes.
    code: &'static str,
    /// The value at fault and what would be accepted, for people.
    detail: String,
}

impl ApiError {
    pub fn new(code: Code, detail: impl std::fmt::Display) -> Self {
        let mut detail = detail.to_string();
        let head = detail.char_indices().nth(DETAIL_END_CHARS);
        let tail = detail.char_indices().nth_back(DETAIL_END_CHARS);
        if let Some(((head, _), (tail, _))) = head.zip(tail).filter(|(head, tail)| head < tail) {
            detail.replace_range(head..tail, "…");
        }
        Self { code, detail, cause: None }
    }

    pub fn invalid(detail: impl std::fmt::Display) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    pub fn problem(&self) -> Problem {
        let (status, detail) = (self.code.status(), self.detail.clone());
        let title = status.canonical_reason().unwrap_or_default();
        Problem { status: status.as_u16(), title, code: self.code.name(), detail }
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.code.status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.code.status());
        match self.code {
            Code::RateLimited | Code::Busy => response.insert_header((header::RETRY_AFTER, 1)),
            Code::TokenRequired | Code::InvalidToken => {
                response.insert_header((header::WWW_AUTHENTICATE, "Bearer"))
            }
            // The rest of the body is not worth waiting for.
            Code::TooLarge | Code::RequestTimeout => response.force_close(),
            _ => &mut response,
        };
        response.content_type(MEDIA_TYPE).json(self.problem())
    }
}

impl From<Error> for ApiError {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Rules(refusal) => refusal_code(refusal),
            Error::Invalid(_) => Code::InvalidRequest,
            Error::OffBoard { .. } => Code::PointOutOfRange,
            Error::GameNotFound(_) => Code::GameNotFound,
            Error::PlayerNotFound(_) => Code::PlayerNotFound,
            Error::NameTaken(_) => Code::NameTaken,
            Error::TokenRequired(_) => Code::TokenRequired,
            Error::InvalidToken => Code::InvalidToken,
            Error::NotYourSeat(_) => Code::NotYourSeat,
            Error::GuestsDisabled => Code::GuestsDisabled,
            Error::StaleVersion { .. } | Error::LostRace => Code::VersionConflict,
            Error::KeyReused => Code::IdempotencyKeyReused,
            Error::GameNotOver(_) => Code::GameNotOver,
            Error::RatedGame(_) => Code::RatedGame,
            Error::SeatTaken | Error::AlreadySeated(_) => Code::SeatTaken,
            Error::Unreadable(_) => Code::InvalidRecord,
            Error::SeveralGames(_) => Code::SeveralGames,
            Error::NotExportable(_) => Code::NotExportable,
            Error::QueueFull | Error::TooManyStreams(_) => Code::Busy,
            Error::Internal(_) => Code::Internal,
            Error::Store(cause) => {
                let code =
                    if let StoreError::Unreadable(_) = cause { Code::Internal } else { Code::Busy };
                return Self { code, detail: cause.summary().to_owned(), cause: Some(cause) };
            }
        };
        Self::new(code, error)
    }
}

const fn refusal_code(refusal: Refusal) -> Code {
    match refusal {
        Refusal::NotStarted => Code::GameNotStarted,
        Refusal::Over | Refusal::Illegal(IllegalMove::Decided) => Code::GameOver,
        Refusal::NotYourTurn => Code::NotYourTurn,
        Refusal::Illegal(IllegalMove::OffBoard(..)) => Code::PointOutOfRange,
        Refusal::Illegal(IllegalMove::Occupied(..)) => Code::PointOccupied,
        Refusal::Illegal(IllegalMove::Forbidden(..)) => Code::ForbiddenPoint,
        Refusal::OpeningUnderway(_) | Refusal::NoChoiceDue => Code::WrongOpeningStep,
        Refusal::NothingToUndo { .. } => Code::NothingToUndo,
        Refusal::TooLateToAbort => Code::TooLateToAbort,
        Refusal::NoOffer => Code::NoOffer,
        Refusal::OfferMismatch(_) => Code::OfferMismatch,
    }
}
