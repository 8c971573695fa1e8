//! Closes a connection whose chunked body was not read to its end.
//!
//! Once such a body is dropped, actix drains it with no limit on size or time. While it is alive,
//! actix closes the connection instead, so it is kept until the answer has gone out.

use std::{cell::RefCell, rc::Rc};

use actix_web::{
    HttpMessage,
    body::{BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    http::header::TRANSFER_ENCODING,
    middleware::Next,
};
use futures_util::{StreamExt, stream};

use crate::http::holding::Holding;

pub async fn close_if_unread(
    mut request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    if !request.headers().contains_key(TRANSFER_ENCODING) {
        return next.call(request).await;
    }
    let payload = Rc::new(RefCell::new(request.take_payload()));
    let shared = Rc::clone(&payload);
    let reader = stream::poll_fn(move |context| shared.borrow_mut().poll_next_unpin(context));
    request.set_payload(reader.boxed_local().into());
    Ok(next.call(request).await?.map_body(|_, body| Holding::new(body, payload).boxed()))
}
