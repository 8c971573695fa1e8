//! The commands other than serving.

use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};

use super::logging;
use crate::{
    accounts::store::tokens::{Issue, NewToken},
    clock::Clock,
    config::LogFormat,
    db::{self, Database, DatabaseUrl},
    players::{Name, Players, Token},
};

pub async fn backup(url: &DatabaseUrl, file: &Path) -> anyhow::Result<()> {
    db::backup(url, file).await?;
    println!("Backed up {url} to {}", file.display());
    Ok(())
}

pub async fn copy_to(from: &DatabaseUrl, to: &DatabaseUrl) -> anyhow::Result<()> {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let copied = db::copy(from, to, |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    })
    .await;
    bar.finish_and_clear();
    copied?;
    println!("Copied {} rows from {from} to {to}", bar.position());
    Ok(())
}

/// Prints the token alone on standard output, for scripts.
pub async fn issue_token(url: &DatabaseUrl, name: Name) -> anyhow::Result<()> {
    url.ensure_exists()?;
    let db = Database::open(url).await?;
    let token = Token::random();
    let issued = replace_tokens(&db, &name, &token).await;
    db.close().await;
    ensure!(
        issued?,
        "there is no player \"{name}\" in {url}; a new player registers with POST /players"
    );
    eprintln!("{name}'s token is shown once, and replaces all their others:");
    println!("{}", token.reveal());
    Ok(())
}

/// It says no if there is no such player.
async fn replace_tokens(db: &Database, name: &Name, token: &Token) -> db::Result<bool> {
    let Some(player) = Players::new(db.clone(), true).find(name).await? else { return Ok(false) };
    let new = NewToken::new(token, None, Clock::system().now());
    Ok(db.write(Issue { player: player.id(), new, by: None, is_only: true }).await?.is_ok())
}

pub async fn run_bot(settings: gomoku_bot::Settings) -> anyhow::Result<()> {
    let _logs = logging::start("info", Some(LogFormat::Text))?;
    tokio::task::spawn_blocking(|| gomoku_bot::run(settings)).await?
}
