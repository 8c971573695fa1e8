//! The wiring: from settings to a running server, and back down.

mod compress;
mod docs;
mod features;
mod health;
mod listener;
mod logging;
mod metrics;
mod observe;
mod openapi;
pub mod operator;
mod page;
mod rate_limit;
mod rules;
mod unknown;
mod unread;
mod unsent;

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Context;
use features::Features;
use tokio_util::sync::CancellationToken;

use crate::{
    config::Settings,
    db::{Database, DatabaseUrl},
    http::Limits,
};

/// The most open files that are kept from event streams.
const RESERVED_FILES: usize = 1_024;
/// How long closing the database may take, once every request is answered.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

pub async fn serve(url: &DatabaseUrl, mut settings: Settings) -> anyhow::Result<()> {
    let _logs = logging::start(&settings.log, settings.log_format)?;
    let limits = Limits {
        rate: settings.rate_limit,
        trusted_proxies: settings.trusted_proxy.clone(),
        body_timeout: Duration::from_secs(settings.body_timeout.get().into()),
    };

    let stopping = CancellationToken::new();
    let db = Database::open(url).await?;
    settings.max_streams = streams_within_file_limit(settings.max_streams);
    let features = Features::new(&db, &settings, &stopping)?;
    let (server, address) = listener::bind(
        &settings.bind,
        features.clone(),
        limits,
        settings.public_url.clone(),
        stopping.clone(),
    )
    .with_context(|| {
        format!("cannot listen on {}; choose another address with --bind", settings.bind)
    })?;
    let signal = stop_signal()?;
    // Whoever started the service may have closed its output, which is no reason to stop.
    let _ = writeln!(
        io::stdout(),
        "Serving     http://{address}\nSwagger UI  http://{address}/docs/\nDatabase    {url}"
    );

    let stop_on_signal = async {
        stopping.run_until_cancelled(signal).await;
        tracing::info!("stopping");
        stopping.cancel();
    };
    let answer_requests = async {
        let _stop_the_rest = stopping.drop_guard_ref();
        server.await
    };
    let background = stopping.run_until_cancelled(Box::pin(features.run_background()));
    let (served, _, ()) = tokio::join!(answer_requests, background, stop_on_signal);
    if tokio::time::timeout(CLOSE_TIMEOUT, db.close()).await.is_err() {
        tracing::warn!("the database did not close in time");
    }
    Ok(served?)
}

/// Each event stream is an open file, and they must leave enough for requests and the database.
fn streams_within_file_limit(wanted: usize) -> usize {
    // The usual soft limit is 1,024.
    let files = match rlimit::increase_nofile_limit(u64::MAX) {
        Ok(files) => usize::try_from(files).unwrap_or(usize::MAX),
        Err(error) => {
            tracing::warn!(%error, "cannot raise the limit on open files");
            return wanted;
        }
    };
    let streams = files - (files / 4).min(RESERVED_FILES);
    if streams < wanted {
        tracing::warn!(
            "the limit of {files} open files allows {streams} event streams, not {wanted}; raise it with ulimit -n"
        );
    }
    streams.min(wanted)
}

/// Listens from the call on, and not only from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
