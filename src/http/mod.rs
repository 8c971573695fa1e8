//! Translates between HTTP and the use cases.

mod body;
mod cache;
mod code;
mod drawing;
mod extract;
mod limits;
mod metrics;
mod observe;
mod openapi;
mod problem;
mod reply;
mod routes;
mod throttle;
mod unread;
mod upload;
mod wire;

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use actix_cors::Cors;
use actix_web::{HttpServer, dev::Server, middleware::from_fn, web::Data};
pub use limits::Limits;
use metrics::Metrics;
use throttle::Throttle;
use tokio_util::sync::CancellationToken;
use utoipa_actix_web::AppExt;

use crate::app::App;

/// Longer than proxies keep an idle connection, so that they are the ones to close it.
const KEEP_ALIVE: Duration = Duration::from_secs(75);
/// How long requests in flight get to finish at shutdown.
const SHUTDOWN_SECONDS: u64 = 8;

/// A server that runs when awaited, until `stopping` is cancelled.
pub fn bind(
    address: &str,
    app: Arc<App>,
    limits: Limits,
    stopping: CancellationToken,
) -> io::Result<(Server, SocketAddr)> {
    let (app, spec) = (Data::from(app), Data::new(openapi::Spec::new()));
    let (metrics, throttle) = (Data::new(Metrics::new()), Data::new(Throttle::new(&limits)));
    let (limits, uploads) = (Data::new(limits), Data::new(upload::Uploads::default()));
    let server = HttpServer::new(move || {
        actix_web::App::new()
            .app_data(app.clone())
            .app_data(spec.clone())
            .app_data(metrics.clone())
            .app_data(throttle.clone())
            .app_data(limits.clone())
            .app_data(uploads.clone())
            .into_utoipa_app()
            .configure(routes::api)
            .into_app()
            .configure(routes::pages)
            .wrap(from_fn(throttle::admit))
            .wrap(from_fn(unread::close_if_unread))
            .wrap(cors())
            .wrap(from_fn(observe::observe))
    })
    .keep_alive(KEEP_ALIVE)
    .tcp_nodelay(true)
    .client_request_timeout(limits::HEADER_TIMEOUT)
    // A client that hangs up gives back its event stream or its place in the AI's queue.
    .h1_allow_half_closed(false)
    .shutdown_signal(stopping.cancelled_owned())
    .shutdown_timeout(SHUTDOWN_SECONDS)
    .bind(address)?;
    let address = server.addrs().first().copied().ok_or(io::ErrorKind::AddrNotAvailable)?;
    Ok((server.run(), address))
}

/// Any page may call the API: there are no cookies, so it gains no one's authority by that.
fn cors() -> Cors {
    Cors::default()
        .allow_any_origin()
        .send_wildcard()
        .allow_any_method()
        .allow_any_header()
        .expose_headers(["content-disposition", "etag", "location", "retry-after", "x-request-id"])
        .max_age(7200)
}
