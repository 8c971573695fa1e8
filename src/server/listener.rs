//! The HTTP server, and what every request passes through.

use std::{any::Any, io, net::SocketAddr, time::Duration};

use actix_cors::Cors;
use actix_web::{
    HttpServer,
    dev::Server,
    middleware::from_fn,
    web::{self, Data},
};
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::AppExt;

use super::{
    compress::{self, Compressor},
    docs,
    features::{self, Features},
    health::Readiness,
    metrics::Metrics,
    observe,
    openapi::Spec,
    page,
    rate_limit::{self, RateLimiter},
    unknown, unread,
    unsent::{self, Unsent},
};
use crate::http::{Limits, limits, location::PublicUrl, upload::Uploads};

/// Longer than proxies keep an idle connection, so that they are the ones to close it.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
/// How long requests in flight get to finish at shutdown.
const SHUTDOWN_SECONDS: u64 = 8;

/// A server that runs when awaited, until `stopping` is cancelled.
pub fn bind(
    address: &str,
    features: Features,
    limits: Limits,
    public_url: Option<PublicUrl>,
    stopping: CancellationToken,
) -> io::Result<(Server, SocketAddr)> {
    let spec = Data::new(Spec::new(public_url.as_ref()));
    // Making the document leaves a few megabytes behind, which an idle service would keep.
    mimalloc::collect(true);
    let public_url = Data::new(public_url.unwrap_or_default());
    let compressor = Data::new(Compressor::start(features.ai_threads)?);
    let readiness = Data::new(Readiness::start(features.games.clone()));
    let metrics = Data::new(Metrics::new());
    let rate_limiter = Data::new(RateLimiter::new(&limits));
    let send_timeout = limits.send_timeout();
    let limits = Data::new(limits);
    let uploads = Data::new(Uploads::default());
    let unsent = Data::new(Unsent::default());
    let server = HttpServer::new(move || {
        actix_web::App::new()
            .configure(|config| features.share(config))
            .app_data(spec.clone())
            .app_data(public_url.clone())
            .app_data(compressor.clone())
            .app_data(readiness.clone())
            .app_data(metrics.clone())
            .app_data(rate_limiter.clone())
            .app_data(limits.clone())
            .app_data(uploads.clone())
            .app_data(unsent.clone())
            .into_utoipa_app()
            .configure(features::routes)
            .into_app()
            .service(page::page)
            .configure(docs::swagger_ui)
            .default_service(web::to(unknown::unknown))
            .wrap(from_fn(compress::compress))
            .wrap(from_fn(unsent::limit))
            .wrap(from_fn(rate_limit::admit))
            .wrap(from_fn(unread::close_if_unread))
            .wrap(cors())
            .wrap(from_fn(observe::observe))
    })
    .on_connect(move |socket, _| limit_slow_readers(socket, send_timeout))
    .keep_alive(KEEP_ALIVE)
    .tcp_nodelay(true)
    .client_request_timeout(limits::HEADER_TIMEOUT)
    // A client that hangs up gives back its event stream or its place in the AI's queue.
    .h1_allow_half_closed(false)
    .h1_write_buffer_size(limits::WRITE_BYTES)
    .shutdown_signal(stopping.cancelled_owned())
    .shutdown_timeout(SHUTDOWN_SECONDS)
    .bind(address)?;
    let address = server.addrs().first().copied().ok_or(io::ErrorKind::AddrNotAvailable)?;
    Ok((server.run(), address))
}

/// Has the kernel hold little for a client that does not read, and then give it up. Actix has no
/// such timeout, and only Linux has these options.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn limit_slow_readers(socket: &dyn Any, timeout: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(socket) = socket.downcast_ref::<actix_web::rt::net::TcpStream>() {
        let socket = socket2::SockRef::from(socket);
        if let Err(error) = socket
            .set_tcp_notsent_lowat(64 << 10)
            .and_then(|()| socket.set_tcp_user_timeout(Some(timeout)))
        {
            tracing::debug!(%error, "cannot limit a connection");
        }
    }
}

/// Any page may call the API: there are no cookies, so it gains no one's authority by that.
fn cors() -> Cors {
    Cors::default()
        .allow_any_origin()
        .send_wildcard()
        .allow_any_method()
        .allow_any_header()
        .expose_headers([
            "content-disposition",
            "etag",
            "link",
            "location",
            "preference-applied",
            "retry-after",
            "x-request-id",
        ])
        .max_age(7200)
}
