//! Reads a body as JSON, whatever its `Content-Type`.

use std::{borrow::Cow, time::Duration};

use actix_web::{
    FromRequest, HttpRequest,
    dev::Payload,
    http::header::{CONTENT_ENCODING, CONTENT_LENGTH},
};
use encoding_rs::{Encoding, UTF_8};
use futures_util::{TryStreamExt, future::LocalBoxFuture};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::{
    Limits, code,
    extract::shared,
    limits::{BODY_BYTES, JSON_DEPTH},
    parse::Object,
    problem::{ApiError, ApiResult},
};

/// A well-formed JSON text, within the limits.
pub struct JsonText(String);

impl JsonText {
    fn from_bytes(bytes: &[u8]) -> ApiResult<Self> {
        let malformed =
            |detail: &dyn std::fmt::Display| ApiError::new(code::MALFORMED_JSON, detail);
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
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            let timeout = shared::<Limits>(&request).body_timeout;
            Self::from_bytes(&read(&request, payload, BODY_BYTES, timeout, |_| Ok(())).await?)
        })
    }
}

/// Reads a body of up to `limit` bytes. `admit` is told each chunk's length, and may refuse it.
pub async fn read(
    request: &HttpRequest,
    mut payload: Payload,
    limit: usize,
    timeout: Duration,
    mut admit: impl FnMut(usize) -> ApiResult<()>,
) -> ApiResult<Vec<u8>> {
    // Some clients put a character set in this header, which does no harm.
    let encoding = request.headers().get(CONTENT_ENCODING).and_then(|value| value.to_str().ok());
    if let Some(encoding) = encoding
        && encoding.split(',').any(is_compression)
    {
        let detail =
            format!("the body has the Content-Encoding {encoding:?}; send it uncompressed");
        return Err(ApiError::new(code::UNSUPPORTED_ENCODING, detail));
    }
    let length = request.headers().get(CONTENT_LENGTH);
    let declared = length.and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    let broken =
        |error| ApiError::new(code::MALFORMED_JSON, format!("the body broke off: {error}"));
    let reading = async {
        let mut bytes = Vec::new();
        while bytes.len().max(declared) <= limit {
            let Some(chunk) = payload.try_next().await.map_err(broken)? else { return Ok(bytes) };
            admit(chunk.len())?;
            bytes.extend_from_slice(&chunk);
        }
        Err(ApiError::new(code::TOO_LARGE, format!("the body is over the limit of {limit} bytes")))
    };
    tokio::time::timeout(timeout, reading).await.map_err(|_| {
        let detail = format!("the body did not arrive within {} s", timeout.as_secs());
        ApiError::new(code::REQUEST_TIMEOUT, detail)
    })?
}

fn is_compression(coding: &str) -> bool {
    let coding = coding.trim().to_ascii_lowercase();
    matches!(coding.as_str(), "gzip" | "x-gzip" | "deflate" | "br" | "zstd" | "compress")
}

/// How deeply brackets nest outside strings.
fn depth(json: &str) -> usize {
    let mut deepest = 0;
    let mut open = 0_usize;
    let mut quoted = false;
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
