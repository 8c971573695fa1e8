//! Server-sent events.

use std::{convert::Infallible, time::Duration};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;
use futures_util::{Stream, StreamExt, stream};

use super::limits::WRITE_BYTES;

/// How long a stream may be silent. Proxies drop one that stays so.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Streams what [`event`] has made.
pub fn respond(events: impl Stream<Item = Bytes> + 'static) -> HttpResponse {
    let kept_alive = stream::unfold(Box::pin(events), |mut events| async {
        let bytes = match tokio::time::timeout(KEEP_ALIVE, events.next()).await {
            Ok(event) => event?,
            Err(_) => Bytes::from_static(b": keep-alive\n\n"),
        };
        Some((bytes, events))
    });
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-cache, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(kept_alive.flat_map(pieces).map(Ok::<_, Infallible>))
}

/// A connection's buffer grows to the largest piece that it has sent, and stays so.
fn pieces(event: Bytes) -> impl Stream<Item = Bytes> {
    let starts = (0..event.len()).step_by(WRITE_BYTES);
    stream::iter(starts).map(move |start| event.slice(start..event.len().min(start + WRITE_BYTES)))
}

/// `field` is a line such as `id: 3`, and `data` is one line too.
pub fn event(field: &str, data: &[u8]) -> Bytes {
    [field.as_bytes(), b"\ndata: ", data, b"\n\n"].concat().into()
}
