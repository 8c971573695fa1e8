//! Reads a game file from a request's body, within a budget that all uploads share.

use std::sync::Arc;

use actix_web::{FromRequest, HttpMessage, HttpRequest, dev::Payload, mime};
use bytes::Bytes;
use futures_util::future::LocalBoxFuture;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{
    Limits, body, code,
    extract::shared,
    limits::{FILE_BYTES, UPLOAD_BYTES},
    problem::{ApiError, ApiResult},
};

/// A permit for each byte that uploads may hold in memory.
pub struct Uploads(Arc<Semaphore>);

impl Default for Uploads {
    fn default() -> Self {
        Self(Arc::new(Semaphore::new(UPLOAD_BYTES)))
    }
}

pub struct Upload {
    pub bytes: Bytes,
    /// Its share of the budget, which is taken as the bytes arrive and not as they are promised.
    _share: Option<OwnedSemaphorePermit>,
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
            let (Uploads(budget), mut share) = (shared::<Uploads>(&request).get_ref(), None);
            let reserve = |bytes: usize| {
                let more =
                    Arc::clone(budget).try_acquire_many_owned(bytes.try_into().unwrap_or(u32::MAX));
                let more = more.map_err(|_| {
                    ApiError::new(code::BUSY, "too many files are being read; try again shortly")
                })?;
                match &mut share {
                    None => share = Some(more),
                    Some(held) => held.merge(more),
                }
                Ok(())
            };
            let timeout = shared::<Limits>(&request).file_timeout();
            let bytes = body::read(&request, payload, FILE_BYTES, timeout, reserve).await?;
            Ok(Self { bytes: bytes.into(), _share: share })
        })
    }
}
