//! The error codes that any route can answer with. A feature declares its own beside its errors.

use actix_web::http::StatusCode;

/// One way for a request to fail.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Code {
    pub status: StatusCode,
    /// What programs tell it by.
    pub name: &'static str,
    /// What the OpenAPI document says of it.
    pub meaning: &'static str,
}

impl Code {
    pub const fn new(status: StatusCode, name: &'static str, meaning: &'static str) -> Self {
        Self { status, name, meaning }
    }
}

pub const MALFORMED_JSON: Code = Code::new(
    StatusCode::BAD_REQUEST,
    "malformed_json",
    "the body is not JSON, or is nested too deeply",
);
pub const ROUTE_NOT_FOUND: Code =
    Code::new(StatusCode::NOT_FOUND, "route_not_found", "there is no such route");
pub const METHOD_NOT_ALLOWED: Code = Code::new(
    StatusCode::METHOD_NOT_ALLOWED,
    "method_not_allowed",
    "the route takes other methods",
);
pub const REQUEST_TIMEOUT: Code =
    Code::new(StatusCode::REQUEST_TIMEOUT, "request_timeout", "the body did not arrive in time");
pub const TOO_LARGE: Code =
    Code::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", "the body is over the limit");
pub const UNSUPPORTED_ENCODING: Code =
    Code::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "unsupported_encoding", "the body is compressed");
pub const INVALID_REQUEST: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "invalid_request",
    "a field or parameter is unknown or has a bad value",
);
pub const IDEMPOTENCY_KEY_REUSED: Code = Code::new(
    StatusCode::UNPROCESSABLE_ENTITY,
    "idempotency_key_reused",
    "the key was used with another body",
);
pub const RATE_LIMITED: Code =
    Code::new(StatusCode::TOO_MANY_REQUESTS, "rate_limited", "the client is over its request rate");
pub const INTERNAL_ERROR: Code = Code::new(
    StatusCode::INTERNAL_SERVER_ERROR,
    "internal_error",
    "a fault in the service, or damage to its data",
);
pub const BUSY: Code = Code::new(
    StatusCode::SERVICE_UNAVAILABLE,
    "busy",
    "a queue is full or the database is unavailable; try again",
);

/// What any route that reads the database can answer.
pub const DATABASE: &[Code] = &[RATE_LIMITED, BUSY];
/// What any route with a body can answer as well.
pub const BODY: &[Code] =
    &[MALFORMED_JSON, REQUEST_TIMEOUT, TOO_LARGE, UNSUPPORTED_ENCODING, INVALID_REQUEST];
