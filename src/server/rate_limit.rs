//! The request rate of each client.

use std::{
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use actix_web::{
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    middleware::Next,
};
use governor::{DefaultKeyedRateLimiter, Quota};

use super::health::is_probe;
use crate::{
    http::{ApiError, Limits, client, code, extract::shared},
    shares::ClientId,
};

/// After this many requests, the clients that have gone quiet are forgotten.
const SWEEP_EVERY: u32 = 1 << 16;

pub struct RateLimiter {
    limiter: Option<DefaultKeyedRateLimiter<ClientId>>,
    requests: AtomicU32,
}

impl RateLimiter {
    pub fn new(limits: &Limits) -> Self {
        let quota =
            NonZeroU32::new(limits.rate.min(1_000_000_000)).zip(NonZeroU32::new(limits.burst()));
        let limiter = quota.map(|(rate, burst)| Quota::per_second(rate).allow_burst(burst));
        Self { limiter: limiter.map(DefaultKeyedRateLimiter::keyed), requests: AtomicU32::new(0) }
    }
}

pub async fn admit(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let rate_limiter = shared::<RateLimiter>(request.request());
    if let Some(limiter) = &rate_limiter.limiter
        && !is_probe(request.path())
    {
        if rate_limiter.requests.fetch_add(1, Relaxed).is_multiple_of(SWEEP_EVERY) {
            limiter.retain_recent();
        }
        let limits = shared::<Limits>(request.request());
        let client = client::address(request.request());
        if limiter.check_key(&client.into()).is_err() {
            let detail =
                format!("{client} has sent more than {} requests a second; slow down", limits.rate);
            return Ok(request.error_response(ApiError::new(code::RATE_LIMITED, detail)));
        }
    }
    next.call(request).await
}
