//! Bounds the memory that large answers hold while slow clients read them.

use actix_web::{
    body::{BodySize, BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::Method,
    middleware::Next,
};

use crate::{
    http::{ApiError, client, code, extract::shared, holding::Holding, limits::UNSENT_BYTES},
    shares::Quota,
};

/// No single game is this large. Swagger UI's files and the larger pictures are.
const MIN_BYTES: u64 = 64 << 10;

pub struct Unsent(Quota);

impl Default for Unsent {
    fn default() -> Self {
        Self(Quota::new(UNSENT_BYTES, 1))
    }
}

pub async fn limit(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let response = next.call(request).await?;
    // Any other method may have changed something, so it is too late to refuse it.
    let (BodySize::Sized(size @ MIN_BYTES..), &Method::GET) =
        (response.response().body().size(), response.request().method())
    else {
        return Ok(response);
    };
    let request = response.request();
    let mut lease = shared::<Unsent>(request).0.lease(client::address(request).into());
    if !lease.grow(size.try_into().unwrap_or(usize::MAX)) {
        let detail =
            "you have your share of the answers that are waiting to be read; read those first";
        return Ok(response.error_response(ApiError::new(code::BUSY, detail)));
    }
    Ok(response.map_body(|_, body| Holding::new(body, lease).boxed()))
}
