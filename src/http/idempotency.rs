//! The `Idempotency-Key` header.

use actix_web::{HttpRequest, http::Method};
use utoipa::{
    IntoParams,
    openapi::{
        ObjectBuilder, Type,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

use super::{ApiError, ApiResult, limits::IDEMPOTENCY_KEY_BYTES};
use crate::digest::Digest;

pub const KEY_REUSED: &str =
    "this Idempotency-Key was used with another body; use a new key for each new request";

/// What tells a repeat of a request from a new one.
#[derive(Debug, Clone)]
pub struct IdempotencyKey {
    /// Of the header, the token and the path.
    pub key: Digest,
    /// Of what the request asks for.
    pub content: Digest,
}

impl IdempotencyKey {
    pub fn of(
        request: &HttpRequest,
        token: Option<&Digest>,
        content: &dyn Fn() -> Digest,
    ) -> ApiResult<Option<Self>> {
        let key = match request.headers().get("idempotency-key") {
            Some(key) if request.method() == Method::POST => key.as_bytes(),
            _ => return Ok(None),
        };
        // The header's specification makes it a quoted string, and most clients send it bare.
        let key = if let [b'"', bare @ .., b'"'] = key { bare } else { key };
        if !(1..=IDEMPOTENCY_KEY_BYTES).contains(&key.len()) {
            return Err(ApiError::invalid(format!(
                "an Idempotency-Key has 1 to {IDEMPOTENCY_KEY_BYTES} characters; send a UUID"
            )));
        }
        let token = token.map_or("", Digest::as_str);
        let key = Digest::of([token.as_bytes(), request.path().as_bytes(), key]);
        Ok(Some(Self { key, content: content() }))
    }
}

impl IntoParams for IdempotencyKey {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let schema = ObjectBuilder::new()
            .schema_type(Type::String)
            .min_length(Some(1))
            .max_length(Some(IDEMPOTENCY_KEY_BYTES));
        let header = ParameterBuilder::new()
            .name("Idempotency-Key")
            .parameter_in(ParameterIn::Header)
            .description(Some(
                "A UUID. For 24 hours, a repeat of a request that succeeded gets the first answer and changes nothing.",
            ))
            .schema(Some(schema));
        vec![header.build()]
    }
}
