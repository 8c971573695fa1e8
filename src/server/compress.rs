//! Compresses large answers, on threads that the clients share.
//!
//! Actix's own middleware would compress every small answer too, and keep a compressor's state for
//! as long as a slow client takes to read.

use std::{
    io::{self, Write},
    pin::Pin,
    sync::Arc,
    time::Duration,
};

use actix_web::{
    HttpMessage,
    body::{BodySize, BoxBody, MessageBody},
    dev::{ServiceRequest, ServiceResponse},
    error::ErrorInternalServerError,
    http::header::{self, AcceptEncoding, Encoding, HeaderMap, HeaderValue},
    middleware::Next,
};
use bytes::Bytes;
use flate2::{Compression, write::GzEncoder};
use futures_util::{TryStreamExt, stream};

use crate::{
    http::{client, extract::shared, holding::Holding},
    shares::workers::{Options, WorkerPool},
};

/// A smaller answer goes out in the first round trip as it is.
const MIN_BYTES: u64 = 8 << 10;
const BYTES_PER_MICROSECOND: u64 = 100;

pub struct Compressor(Arc<WorkerPool<()>>);

impl Compressor {
    pub fn start(threads: u16) -> io::Result<Self> {
        WorkerPool::start(&Options::new("gzip", threads, 1)).map(Self)
    }
}

pub async fn compress(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let mut response = next.call(request).await?;
    let BodySize::Sized(size @ MIN_BYTES..) = response.response().body().size() else {
        return Ok(response);
    };
    if response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "image/png") {
        return Ok(response);
    }
    // As one value, since the CORS middleware keeps only the first.
    let vary = response.headers().get(header::VARY).and_then(|vary| vary.to_str().ok());
    let vary = vary.into_iter().chain(["Accept-Encoding"]).collect::<Vec<_>>().join(", ");
    response.headers_mut().insert(header::VARY, HeaderValue::from_str(&vary)?);
    let offered = [Encoding::gzip(), Encoding::identity()];
    let accepted = response.request().get_header::<AcceptEncoding>();
    if accepted.and_then(|accepted| accepted.negotiate(offered.iter())) != Some(Encoding::gzip()) {
        return Ok(response);
    }

    let (request, response) = response.into_parts();
    let (mut head, mut body) = response.into_parts();
    let pieces = stream::poll_fn(|context| Pin::new(&mut body).poll_next(context));
    let pieces: Vec<Bytes> = pieces.try_collect().await.map_err(ErrorInternalServerError)?;
    let input = pieces.clone();
    let estimate = Duration::from_micros(size / BYTES_PER_MICROSECOND);
    let workers = &shared::<Compressor>(&request).0;
    // A client that has had its share gets the answer as it is.
    let bytes =
        match workers.run(client::address(&request).into(), estimate, move |()| gzip(&input)).await
        {
            Ok(Ok(compressed)) => {
                describe(head.headers_mut());
                compressed
            }
            _ => pieces.concat(),
        };
    // The emptied body still has its share of the memory for answers.
    Ok(ServiceResponse::new(request, head.set_body(Holding::new(bytes.boxed(), body).boxed())))
}

fn gzip(pieces: &[Bytes]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(3));
    for piece in pieces {
        encoder.write_all(piece)?;
    }
    encoder.finish()
}

/// A strong entity tag promises the same bytes, so it becomes weak.
fn describe(headers: &mut HeaderMap) {
    headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    if let Some(tag) = headers.get(header::ETAG)
        && let Ok(weak) = HeaderValue::from_bytes(&[b"W/", tag.as_bytes()].concat())
    {
        headers.insert(header::ETAG, weak);
    }
}
