//! The request rate of each client.

use std::{
    net::{IpAddr, Ipv6Addr, SocketAddr},
    num::NonZeroU32,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use actix_web::{
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    http::header::{HeaderMap, X_FORWARDED_FOR},
    middleware::Next,
};
use governor::{DefaultKeyedRateLimiter, Quota};
use ipnet::IpNet;

use super::health::is_probe;
use crate::http::{ApiError, Limits, code, extract::shared};

/// After this many requests, the clients that have gone quiet are forgotten.
const SWEEP_EVERY: u32 = 1 << 16;

pub struct RateLimiter {
    limiter: Option<DefaultKeyedRateLimiter<IpAddr>>,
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
    if let Some((limiter, peer)) = rate_limiter.limiter.as_ref().zip(request.peer_addr())
        && !is_probe(request.path())
    {
        if rate_limiter.requests.fetch_add(1, Relaxed).is_multiple_of(SWEEP_EVERY) {
            limiter.retain_recent();
        }
        let limits = shared::<Limits>(request.request());
        let client = client(peer.ip(), request.headers(), &limits.trusted_proxies);
        if limiter.check_key(&subscriber(client)).is_err() {
            let detail =
                format!("{client} has sent more than {} requests a second; slow down", limits.rate);
            return Ok(request.error_response(ApiError::new(code::RATE_LIMITED, detail)));
        }
    }
    next.call(request).await
}

/// Walks back from `peer` through the forwarded addresses for as long as a trusted proxy vouches.
fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let mut hops = headers
        .get_all(X_FORWARDED_FOR)
        .rev()
        .flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
    let mut client = peer.to_canonical();
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(earlier) = hops.next().and_then(address)
    {
        client = earlier.to_canonical();
    }
    client
}

fn address(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}

/// One IPv6 subscriber has a whole /64.
fn subscriber(client: IpAddr) -> IpAddr {
    match client {
        IpAddr::V4(_) => client,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}
