//! Reads a game file from a request's body, within its client's share of what uploads may hold.

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload, mime};
use bytes::Bytes;
use futures_util::future::LocalBoxFuture;

use super::{
    Limits, body, client, code,
    extract::shared,
    limits::{FILE_BYTES, UPLOAD_BYTES},
    problem::{ApiError, ApiResult},
};
use crate::shares::{Lease, Quota};

/// The bytes that uploads hold in memory.
pub struct Uploads(Quota);

impl Default for Uploads {
    fn default() -> Self {
        Self(Quota::new(UPLOAD_BYTES, 1))
    }
}

pub struct Upload {
    pub bytes: Bytes,
    /// It grows as the bytes arrive and not as they are promised.
    pub lease: Lease,
}

impl FromRequest for Upload {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move {
            if matches!(request.mime_type(), Ok(Some(kind)) if kind.type_() == mime::MULTIPART) {
                let advice = "send the file itself as the body, as in curl --data-binary @FILE";
                return Err(ApiError::invalid(format!("the body is a form; {advice}")));
            }
            let mut lease = shared::<Uploads>(&request).0.lease(client::address(&request).into());
            let reserve = |bytes| {
                let detail =
                    "you have your share of the files that are being read; try again shortly";
                if lease.grow(bytes) { Ok(()) } else { Err(ApiError::new(code::BUSY, detail)) }
            };
            let timeout = shared::<Limits>(&request).file_timeout();
            let bytes = body::read(&request, payload, FILE_BYTES, timeout, reserve).await?;
            Ok(Self { bytes: bytes.into(), lease })
        })
    }
}
