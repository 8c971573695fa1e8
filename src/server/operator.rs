//! The commands other than serving.

use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    db::{self, Database, DatabaseUrl},
    players::{Name, Token, store::SetToken},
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
    let issued = db.write(SetToken { name: name.clone(), old: None, new: token.digest() }).await;
    db.close().await;
    ensure!(
        issued?.is_ok(),
        "there is no player \"{name}\" in {url}; a new player registers with POST /players"
    );
    eprintln!("{name}'s token is shown once, and replaces any earlier one:");
    println!("{}", token.reveal());
    Ok(())
}
