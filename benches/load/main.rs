//! Load tests of the release binary: `cargo bench --bench load [throughput|scale|streams]`.
//!
//! Each starts its own service on the loopback interface, and reports ratios within one run.

// Counts become rates and ratios throughout, far below where a float loses precision.
#![allow(clippy::cast_precision_loss)]

mod bare;
mod client;
mod drive;
mod games;
mod scale;
mod service;
mod streams;
mod throughput;

use std::time::Duration;

use clap::{Parser, ValueEnum};
use service::Service;

#[derive(Parser)]
struct Args {
    #[arg(default_value = "throughput")]
    suite: Suite,
    /// An empty database to use instead of a temporary SQLite file
    #[arg(long)]
    database_url: Option<String>,
    /// How long each measurement runs
    #[arg(long, default_value_t = 5)]
    seconds: u64,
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
    /// Memory and delay with 10,000 event streams
    Streams,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    rlimit::increase_nofile_limit(u64::MAX)?;
    let (service, time) = (Service::start(args.database_url)?, Duration::from_secs(args.seconds));
    match args.suite {
        Suite::Throughput => throughput::run(&service, time).await?,
        Suite::Scale => scale::run(&service, time).await?,
        Suite::Streams => streams::run(&service, time).await?,
    }
    println!("peak resident memory: {:.0} MB", service.memory("VmHWM")? / 1e6);
    Ok(())
}
