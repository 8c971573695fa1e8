//! Load tests of the release binary: `cargo bench --bench load [SUITE]`.
//!
//! Each starts its own service on the loopback interface, and reports ratios within one run.

// Counts become rates and ratios throughout, far below where a float loses precision.
#![allow(clippy::cast_precision_loss)]

mod apps;
mod bare;
mod client;
mod copies;
mod database;
mod drive;
mod figures;
mod games;
mod memory;
mod scale;
mod service;
mod soak;
mod statistics;
mod streams;
mod throughput;

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use clap::{Parser, ValueEnum};
use service::Installation;

#[derive(Parser)]
struct Args {
    #[arg(default_value = "throughput")]
    suite: Suite,
    /// An empty database to use instead of a temporary SQLite file
    #[arg(long)]
    database_url: Option<String>,
    /// How long each measurement runs [default: 5, 1 for statistics, or 30 for memory]
    #[arg(long)]
    seconds: Option<u64>,
    /// How many times the throughput suite takes each figure
    #[arg(long, default_value = "3")]
    rounds: NonZeroUsize,
    /// The service to measure, such as an earlier release's
    #[arg(long, default_value = env!("CARGO_BIN_EXE_gomoku"), hide_default_value = true)]
    binary: PathBuf,
    /// Runs the service under a hard limit on its writable memory, in megabytes
    #[arg(long)]
    cap_mb: Option<u64>,
    /// How many games the scale and statistics suites grow to
    #[arg(long, default_value_t = 1_000_000)]
    games: usize,
    /// How many times the soak suite kills a replica
    #[arg(long, default_value_t = 200)]
    kills: usize,
    #[command(flatten)]
    apps: apps::Sizes,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Reads and moves against /health, and reads while the AI is saturated
    Throughput,
    /// The same requests with 10,000 stored games and with 1,000,000
    Scale,
    /// The same for statistics, ranks, searches and leaderboards; a long career; a large export
    Statistics,
    /// Memory and delay with 10,000 event streams
    Streams,
    /// Memory with every feature busy at once, and after that
    Memory,
    /// 10,000 inboxes, 1,000 seekers at once, and erasing a player with 100,000 games
    Apps,
    /// Kills replicas under mixed load, and then recounts everything
    Soak,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let time_or = |default| Duration::from_secs(args.seconds.unwrap_or(default));
    let mut service = Installation::new(args.binary, args.database_url, args.cap_mb)?.start()?;
    let outcome = match args.suite {
        Suite::Throughput => throughput::run(&service, time_or(5), args.rounds).await,
        Suite::Scale => scale::run(&service, time_or(5), args.games).await,
        Suite::Statistics => statistics::run(&service, time_or(1), args.games).await,
        Suite::Streams => streams::run(&service, time_or(5)).await,
        Suite::Memory => memory::run(&service, time_or(30)).await,
        Suite::Apps => apps::run(&service, time_or(5), &args.apps).await,
        Suite::Soak => return soak::run(service, args.kills).await,
    };
    if outcome.is_err() {
        // A service that is dying closes its connections first, and its death says more than they do.
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
    service.ensure_alive()?;
    outcome?;
    println!("peak resident memory: {:.0} MB", service.memory("VmHWM")? / 1e6);
    Ok(())
}
