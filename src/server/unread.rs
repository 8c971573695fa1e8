//! Closes a connection whose chunked body was not read to its end.
//!
//! Once such a body is dropped, actix drains it with no limit on size or time. While it is alive,
//! actix closes the connection instead, so it is kept until the answer has gone out.

use std::{
    cell::RefCell,
    pin::Pin,
    rc::Rc,
    task::{Context, Poll},
};

use actix_web::{
    HttpMessage,
    body::{BodySize, BoxBody, MessageBody},
    dev::{Payload, ServiceRequest, ServiceResponse},
    http::header::TRANSFER_ENCODING,
    middleware::Next,
};
use bytes::Bytes;
use futures_util::{StreamExt, stream};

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
    Ok(next.call(request).await?.map_body(|_, body| Holding { body, _payload: payload }.boxed()))
}

struct Holding {
    body: BoxBody,
    _payload: Rc<RefCell<Payload>>,
}

impl MessageBody for Holding {
    type Error = <BoxBody as MessageBody>::Error;

    fn size(&self) -> BodySize {
        self.body.size()
    }

    fn poll_next(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Bytes, Self::Error>>> {
        Pin::new(&mut self.body).poll_next(context)
    }
}
