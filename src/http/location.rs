//! Where clients reach the service.

use std::{fmt::Display, str::FromStr};

use actix_web::{
    HttpRequest,
    http::{
        Uri,
        header::{HeaderName, LOCATION},
    },
};

use super::extract::shared;

/// An address, with any path prefix and no final slash. If it is empty, links start at the root.
#[derive(Debug, Clone, Default)]
pub struct PublicUrl(pub String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_http = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https"));
        if text.parse().is_ok_and(is_http) && !text.contains(['?', '#']) {
            Ok(Self(text.trim_end_matches('/').to_owned()))
        } else {
            Err("expected an address such as https://example.com/gomoku")
        }
    }
}

/// The `Location` header for one of the service's paths.
pub fn location(request: &HttpRequest, path: impl Display) -> (HeaderName, String) {
    let base = &shared::<PublicUrl>(request).0;
    (LOCATION, format!("{base}{path}"))
}
