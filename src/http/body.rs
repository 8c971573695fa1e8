//! Reads a body as JSON, whatever its `Content-Type`.

use std::borrow::Cow;

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::CONTENT_LENGTH};
use encoding_rs::{Encoding, UTF_8};
use futures_util::{TryStreamExt, future::LocalBoxFuture};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{
    Limits,
    code::Code,
    extract::shared,
    limits::{BODY_BYTES, JSON_DEPTH},
    problem::{ApiError, ApiResult},
    wire::parse::Object,
};

/// A well-formed JSON text, within the limits.
pub struct JsonText(String);

impl JsonText {
    fn from_bytes(bytes: &[u8]) -> ApiResult<Self> {
        let malformed = |detail: &dyn std::fmt::Display| ApiError::new(Code::MalformedJson, detail);
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let text = encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or_else(|| {
                malformed(&format!("the body is not valid {}; send JSON in UTF-8", encoding.name()))
            })?;
        let text = if text.trim().is_empty() { Cow::Borrowed("{}") } else { text };
        if depth(&text) > JSON_DEPTH {
            return Err(malformed(&format!(
                "the body is nested more than {JSON_DEPTH} levels deep"
            )));
        }
        serde_json::from_str::<IgnoredAny>(&text).map_err(|error| {
            malformed(&format!(
                "the body is not JSON: {error}; send an object such as {{\"point\":\"h8\"}}"
            ))
        })?;
        Ok(Self(text.into_owned()))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> ApiResult<T> {
        let mut json = serde_json::Deserializer::from_str(&self.0);
        serde_path_to_error::deserialize(&mut json)
            .map(|Object(value)| value)
            .map_err(ApiError::invalid)
    }

    /// The same text for the same values, whatever their order and spacing.
    pub fn canonical(&self) -> String {
        let Ok(mut value) = serde_json::from_str::<serde_json::Value>(&self.0) else {
            return self.0.clone();
        };
        value.sort_all_objects();
        value.to_string()
    }
}

impl FromRequest for JsonText {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        // A field that was put in the query by mistake must not pass unnoticed.
        if let Some((field, _)) = form_urlencoded::parse(request.query_string().as_bytes()).next() {
            let detail = format!("this route takes no query; put {field:?} in the JSON body");
            return Box::pin(std::future::ready(Err(ApiError::invalid(detail))));
        }
        let timeout = shared::<Limits>(request).body_timeout;
        let declared = request
            .headers()
            .get(CONTENT_LENGTH)
            .and_then(|length| length.to_str().ok()?.parse().ok());
        let reading = tokio::time::timeout(timeout, read(payload.take(), declared.unwrap_or(0)));
        Box::pin(async move {
            let stalled = |_| {
                ApiError::new(
                    Code::RequestTimeout,
                    format!("the body did not arrive within {} s", timeout.as_secs()),
                )
            };
            Self::from_bytes(&reading.await.map_err(stalled)??)
        })
    }
}

async fn read(mut payload: Payload, declared: usize) -> ApiResult<Vec<u8>> {
    let broken = |error| ApiError::new(Code::MalformedJson, format!("the body broke off: {error}"));
    let mut bytes = Vec::new();
    while declared.max(bytes.len()) <= BODY_BYTES {
        match payload.try_next().await.map_err(broken)? {
            Some(chunk) => bytes.extend_from_slice(&chunk),
            None => return Ok(bytes),
        }
    }
    Err(ApiError::new(Code::TooLarge, format!("the body is over the limit of {BODY_BYTES} bytes")))
}

/// How deeply brackets nest outside strings.
fn depth(json: &str) -> usize {
    let (mut deepest, mut open, mut quoted) = (0, 0_usize, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, quoted) {
            (b'\\', true) => drop(bytes.next()),
            (b'"', _) => quoted = !quoted,
            (b'[' | b'{', false) => open += 1,
            (b']' | b'}', false) => open = open.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(open);
    }
    deepest
}
