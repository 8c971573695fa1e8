use std::{
    io::{self, BufWriter, IsTerminal, Stderr, Write},
    thread,
    time::Duration,
};

use anyhow::Context;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::config::LogFormat;

/// Lines past this many are dropped, so that a slow log reader never holds up a request.
const BUFFERED_LINES: usize = 16_384;
/// How long lines gather after a write. Waking the log's thread costs more than a line does.
const WRITE_PAUSE: Duration = Duration::from_millis(10);

/// Logs to standard error until the guard is dropped.
pub fn start(filter: &str, format: Option<LogFormat>) -> anyhow::Result<WorkerGuard> {
    let filter: Targets = filter.parse().with_context(|| format!("bad log filter {filter:?}"))?;
    // The libraries' own accounts of starting up would bury the service's.
    let filter = filter
        .with_targets(["actix_server", "sqlx"].map(|library| (library, tracing::Level::WARN)));
    let terminal = io::stderr().is_terminal();
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(BUFFERED_LINES)
        .finish(PacedStderr(BufWriter::new(io::stderr())));
    let layer = fmt::layer().with_writer(writer).with_ansi(terminal).with_target(false);
    let layer = match format.unwrap_or(if terminal { LogFormat::Text } else { LogFormat::Json }) {
        LogFormat::Text => layer.boxed(),
        LogFormat::Json => layer.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry().with(layer).with(filter).try_init()?;
    Ok(guard)
}

/// The log's thread flushes it whenever no line is waiting.
struct PacedStderr(BufWriter<Stderr>);

impl Write for PacedStderr {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()?;
        thread::sleep(WRITE_PAUSE);
        Ok(())
    }
}
