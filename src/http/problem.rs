//! Errors as HTTP answers.

use actix_web::{
    HttpResponse, ResponseError,
    http::{StatusCode, header},
};
use serde::Serialize;
use utoipa::ToSchema;

use super::code::{self, Code};
use crate::{db, events, shares::workers};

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
    pub cause: Option<db::Error>,
    /// Whether the answer closes the connection, to free its file.
    closes: bool,
    /// For a refusal that passes with time.
    retry_after_s: u64,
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
        if let Some((head_end, _)) = detail.char_indices().nth(DETAIL_END_CHARS)
            && let Some((tail_start, _)) = detail.char_indices().nth_back(DETAIL_END_CHARS)
            && head_end < tail_start
        {
            detail.replace_range(head_end..tail_start, "…");
        }
        Self { code, detail, cause: None, closes: false, retry_after_s: 1 }
    }

    pub fn invalid(detail: impl std::fmt::Display) -> Self {
        Self::new(code::INVALID_REQUEST, detail)
    }

    pub fn retry_after(self, seconds: u64) -> Self {
        Self { retry_after_s: seconds, ..self }
    }

    pub fn problem(&self) -> Problem {
        let status = self.code.status;
        let title = status.canonical_reason().unwrap_or_default();
        Problem {
            status: status.as_u16(),
            title,
            code: self.code.name,
            detail: self.detail.clone(),
        }
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.code.status
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.code.status);
        match self.code.status {
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                response.insert_header((header::RETRY_AFTER, self.retry_after_s))
            }
            StatusCode::UNAUTHORIZED => {
                response.insert_header((header::WWW_AUTHENTICATE, "Bearer"))
            }
            // The rest of the body is not worth waiting for.
            StatusCode::PAYLOAD_TOO_LARGE | StatusCode::REQUEST_TIMEOUT => response.force_close(),
            _ => &mut response,
        };
        if self.closes {
            response.force_close();
        }
        response.content_type(MEDIA_TYPE).json(self.problem())
    }
}

impl From<db::Error> for ApiError {
    fn from(error: db::Error) -> Self {
        let code = match error {
            db::Error::Unreadable(_) => code::INTERNAL_ERROR,
            db::Error::Database(_) | db::Error::Overloaded => code::BUSY,
        };
        let summary = error.summary();
        Self { cause: Some(error), ..Self::new(code, summary) }
    }
}

impl From<workers::Error> for ApiError {
    fn from(error: workers::Error) -> Self {
        match error {
            workers::Error::QueueFull => Self::new(code::BUSY, error),
            workers::Error::Panicked => Self::new(code::INTERNAL_ERROR, error),
        }
    }
}

impl From<events::TooManyStreams> for ApiError {
    fn from(error: events::TooManyStreams) -> Self {
        Self { closes: true, ..Self::new(code::BUSY, error) }
    }
}
