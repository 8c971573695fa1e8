//! Which client a request comes from.

use std::{
    convert::Infallible,
    future::{Ready, ready},
    net::{IpAddr, Ipv4Addr, SocketAddr},
};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::X_FORWARDED_FOR};

use super::{Limits, extract::shared};
use crate::shares::ClientId;

impl FromRequest for ClientId {
    type Error = Infallible;
    type Future = Ready<Result<Self, Infallible>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Ok(address(request).into()))
    }
}

/// Walks back from the peer through the forwarded addresses for as long as a trusted proxy vouches.
pub fn address(request: &HttpRequest) -> IpAddr {
    let proxies = &shared::<Limits>(request).trusted_proxies;
    let lists = request.headers().get_all(X_FORWARDED_FOR).rev();
    let mut hops = lists.flat_map(|list| list.as_bytes().rsplit(|&byte| byte == b','));
    let mut client =
        request.peer_addr().map_or(Ipv4Addr::UNSPECIFIED.into(), |peer| peer.ip().to_canonical());
    while proxies.iter().any(|proxy| proxy.contains(&client))
        && let Some(earlier) = hops.next().and_then(parse_hop)
    {
        client = earlier.to_canonical();
    }
    client
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()))
}
