//! From settings to a running server, and back down.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    sync::Arc,
    thread,
    time::Duration,
};

use anyhow::Context;
use tokio_util::sync::CancellationToken;

use crate::{
    app::{App, Policy},
    config::Settings,
    http::{self, Limits},
    logging,
    store::{Location, Store},
};

const MAX_DEFAULT_AI_THREADS: usize = 8;
/// How long closing the database may take, once every request is answered.
const CLOSING: Duration = Duration::from_secs(5);

pub async fn serve(location: &Location, settings: Settings) -> anyhow::Result<()> {
    let _logs = logging::start(&settings.log, settings.log_format)?;
    // Each event stream is an open file, and the usual soft limit is 1,024.
    if let Err(error) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let policy = Policy {
        guests: !settings.no_guests,
        ai_threads: settings
            .ai_threads
            .map_or(cores.min(MAX_DEFAULT_AI_THREADS), NonZeroUsize::get),
        search_threads: settings.search_threads,
        max_streams: settings.max_streams,
    };
    let limits = Limits {
        rate: settings.rate_limit,
        trusted_proxies: settings.trusted_proxy,
        body_timeout: Duration::from_secs(settings.body_timeout.get().into()),
    };

    let stopping = CancellationToken::new();
    let app = Arc::new(App::new(Store::open(location).await?, policy, stopping.clone())?);
    let (server, address) = http::bind(&settings.bind, Arc::clone(&app), limits, stopping.clone())
        .with_context(|| {
            format!("cannot listen on {}; choose another address with --bind", settings.bind)
        })?;
    let signal = stop_signal()?;
    // Whoever started the service may have closed its output, which is no reason to stop.
    let _ = writeln!(
        io::stdout(),
        "Serving     http://{address}\nSwagger UI  http://{address}/docs/\nDatabase    {location}"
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
    let (served, (), ()) = tokio::join!(answer_requests, app.run_background(), stop_on_signal);
    if tokio::time::timeout(CLOSING, app.close()).await.is_err() {
        tracing::warn!("the database did not close in time");
    }
    Ok(served?)
}

/// Listens from the call on, and not only from the first poll.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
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
