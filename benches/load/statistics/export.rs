//! The service's memory while it exports every game.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tokio::time::interval;

use crate::{client::Connection, service::Service};

const SAMPLE: Duration = Duration::from_millis(5);
/// It leaves out the pages of files, which the system can take back.
const FIGURE: &str = "RssAnon";

/// `games` is how many are stored.
pub async fn run(service: &Service, games: usize) -> Result<()> {
    let mut connection = Connection::open(service.address).await?;
    let before = service.memory(FIGURE)?;
    let mut peak = before;
    let mut samples = interval(SAMPLE);
    let started = Instant::now();
    let mut export = std::pin::pin!(connection.get("/games/export"));
    let file = loop {
        tokio::select! {
            file = &mut export => break file?,
            _ = samples.tick() => peak = peak.max(service.memory(FIGURE)?),
        }
    };
    let elapsed = started.elapsed();
    let exported = str::from_utf8(file)?.matches("(;").count();
    ensure!(exported == games, "the export has {exported} games of {games}");
    println!(
        "an export of {games} games, {:.1} MB, took {elapsed:.1?}; the service had {:.0} MB before and {:.0} MB at most",
        file.len() as f64 / 1e6,
        before / 1e6,
        peak / 1e6
    );
    Ok(())
}
