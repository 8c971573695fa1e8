//! Signs as the Standard Webhooks specification says.

use std::str::FromStr;

use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

#[derive(Clone)]
pub struct Secret(Hmac<Sha256>);

impl FromStr for Secret {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let advice =
            "expected whsec_ and then a key in base64, such as `openssl rand -base64 32` gives";
        let text = text.trim();
        match BASE64_STANDARD.decode(text.strip_prefix("whsec_").unwrap_or(text)) {
            Ok(key) if !key.is_empty() => Hmac::new_from_slice(&key).map(Self).or(Err(advice)),
            _ => Err(advice),
        }
    }
}

impl Secret {
    /// The `webhook-signature` header.
    pub fn sign(&self, id: &str, seconds: i64, body: &str) -> String {
        let mac = self.0.clone().chain_update(format!("{id}.{seconds}.{body}"));
        format!("v1,{}", BASE64_STANDARD.encode(mac.finalize().into_bytes()))
    }
}
