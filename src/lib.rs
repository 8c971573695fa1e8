//! A five-in-a-row game service. Its interface is the command line and HTTP; see the README.

mod accounts;
mod analysis;
mod clock;
mod config;
mod db;
mod digest;
mod events;
mod files;
mod games;
mod http;
mod jobs;
mod matchmaking;
mod players;
mod puzzles;
mod server;
mod shares;
mod stats;
mod tournaments;
mod webhooks;

use std::process::ExitCode;

use clap::Parser;
use config::{Cli, Command};
use db::DatabaseUrl;
use server::operator;

/// Does what the command line says, and reports any failure on standard error.
#[must_use]
pub fn run() -> ExitCode {
    let Err(error) = execute(Cli::parse()) else { return ExitCode::SUCCESS };
    // Some errors repeat their source's words, which need saying only once.
    let mut causes: Vec<_> = error.chain().map(ToString::to_string).collect();
    causes.dedup_by(|inner, outer| outer.ends_with(inner.as_str()));
    eprintln!("error: {}", causes.join(": "));
    ExitCode::FAILURE
}

/// This thread only talks to the database and keeps time. Requests and searches have their own.
#[tokio::main(flavor = "current_thread")]
async fn execute(cli: Cli) -> anyhow::Result<()> {
    let database = DatabaseUrl::parse(&cli.database_url)?;
    match cli.command {
        None => server::serve(&database, cli.server).await,
        Some(Command::Backup { file }) => operator::backup(&database, &file).await,
        Some(Command::Bot(settings)) => operator::run_bot(settings).await,
        Some(Command::CopyTo { url }) => {
            operator::copy_to(&database, &DatabaseUrl::parse(&url)?).await
        }
        Some(Command::Token { name }) => operator::issue_token(&database, name).await,
    }
}
