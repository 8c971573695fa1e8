//! Shares what is bounded among the clients, so that the heavy one waits and the light one is served.

mod quota;
mod scheduler;
pub mod workers;

use std::net::IpAddr;

pub use quota::{Lease, Quota};

/// Whoever is charged for a request: an IPv4 address, or the /64 that one IPv6 subscriber has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClientId(pub i64);

impl From<IpAddr> for ClientId {
    fn from(address: IpAddr) -> Self {
        Self(match address {
            IpAddr::V4(address) => address.to_bits().into(),
            IpAddr::V6(address) => (address.to_bits().cast_signed() >> 64) as i64,
        })
    }
}
