//! Gives each request an id, a log line and a place in the metrics.

use std::time::Instant;

use actix_web::{
    body::{self, BodySize, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::{
        Method,
        header::{HeaderName, HeaderValue},
    },
    middleware::Next,
};
use tracing::Level;

use super::{health::is_probe, metrics::Metrics};
use crate::http::{ApiError, extract::shared};

const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const METHODS: [&str; 7] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"];

/// The log has the route and not the path, as a game's id is the key to its guest seats.
pub async fn observe(
    mut request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> actix_web::Result<ServiceResponse<impl MessageBody>> {
    let started = Instant::now();
    let given = request.headers().get(REQUEST_ID).filter(|id| is_plain(id.as_bytes())).cloned();
    let id = given.unwrap_or_else(|| HeaderValue::from(rand::random::<u64>()));
    let method = METHODS.into_iter().find(|&known| request.method() == known).unwrap_or("other");
    // The codec has already noted that a HEAD gets no body.
    let is_head = request.method() == Method::HEAD;
    if is_head {
        request.head_mut().method = Method::GET;
    }
    let mut response = next.call(request).await?;

    let elapsed = started.elapsed();
    let request = response.request();
    let status = response.status();
    let route = request.match_pattern().unwrap_or_else(|| "unmatched".to_owned());
    let error = response.response().error().and_then(|error| error.as_error::<ApiError>());
    // `tracing` needs its level as a constant.
    macro_rules! log {
        ($level:expr) => {
            tracing::event!(
                $level,
                request_id = id.to_str().unwrap_or_default(),
                method,
                route,
                status = status.as_u16(),
                micros = u64::try_from(elapsed.as_micros()).unwrap_or(u64::MAX),
                code = error.map(|error| error.code.name),
                cause = error.and_then(|error| error.cause.as_ref()).map(ToString::to_string),
                "request"
            )
        };
    }
    if status.is_server_error() {
        log!(Level::WARN);
    } else if is_probe(&route) {
        log!(Level::DEBUG);
    } else {
        log!(Level::INFO);
    }
    shared::<Metrics>(request).record(method, route, status.as_u16(), elapsed);
    response.headers_mut().insert(REQUEST_ID, id);
    // It would still wait for an endless body to end, and so would the connection's next request.
    if is_head && response.response().body().size() == BodySize::Stream {
        return Ok(response.map_body(|_, _| body::None::new()).map_into_right_body());
    }
    Ok(response.map_into_left_body())
}

fn is_plain(id: &[u8]) -> bool {
    (1..=64).contains(&id.len())
        && id.iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
}
