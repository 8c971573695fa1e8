//! What the features' routes share: reading requests, wire values, and problems.

pub mod accept;
pub mod body;
pub mod bounded;
pub mod cache;
pub mod client;
pub mod code;
pub mod csv;
pub mod extract;
pub mod holding;
pub mod idempotency;
pub mod json;
pub mod limits;
pub mod list;
pub mod location;
pub mod openapi;
pub mod parse;
pub mod period;
mod problem;
pub mod sse;
pub mod upload;
pub mod words;

pub use limits::Limits;
pub use problem::{ApiError, ApiResult, Problem};
