//! Server-sent events.

use std::{convert::Infallible, time::Duration};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};

/// How long a stream may be silent. Proxies drop one that stays so.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Streams what [`event`] has made.
pub fn respond(events: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    let kept_alive = stream::unfold(Box::pin(events), |mut events| async {
        let bytes = match tokio::time::timeout(KEEP_ALIVE, events.next()).await {
            Ok(event) => event?,
            Err(_) => Bytes::from_static(b": keep-alive\n\n"),
        };
        Some((Ok::<_, Infallible>(bytes), events))
    });
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-cache, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(kept_alive)
}

/// `field` is a line such as `id: 3`, and `data` is one line too.
pub fn event(field: &str, data: &[u8]) -> Bytes {
    [field.as_bytes(), b"\ndata: ", data, b"\n\n"].concat().into()
}
