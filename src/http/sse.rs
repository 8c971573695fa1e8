//! Server-sent events.

use std::{convert::Infallible, time::Duration};

use actix_web::{HttpResponse, http::header};
use bytes::Bytes;
use futures_util::stream;

use crate::events::{Event, Subscription};

/// How long a stream may be silent. Proxies drop one that stays so.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// Streams each event as the one line of `data` that it makes, with its version as the `id`.
pub fn respond<E: Event>(
    subscription: Subscription<E>,
    data: impl Fn(&E) -> Bytes + 'static,
) -> HttpResponse {
    let events = stream::unfold((subscription, data), |(mut subscription, data)| async {
        let bytes = match tokio::time::timeout(KEEP_ALIVE, subscription.next()).await {
            Ok(Some(event)) => frame(event.version(), &data(&event)),
            Ok(None) => return None,
            Err(_) => Bytes::from_static(b": keep-alive\n\n"),
        };
        Some((Ok::<_, Infallible>(bytes), (subscription, data)))
    });
    HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-cache, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(events)
}

fn frame(id: i64, data: &[u8]) -> Bytes {
    [format!("id: {id}\ndata: ").as_bytes(), data, b"\n\n"].concat().into()
}
