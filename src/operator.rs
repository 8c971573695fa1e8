//! The commands other than serving.

use std::path::Path;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    model::{Name, Token},
    store::{self, Location, Store, Write},
};

pub async fn backup(location: &Location, file: &Path) -> anyhow::Result<()> {
    store::backup(location, file).await?;
    println!("Backed up {location} to {}", file.display());
    Ok(())
}

pub async fn copy_to(from: &Location, to: &Location) -> anyhow::Result<()> {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let copied = store::copy(from, to, |done, total| {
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
pub async fn issue_token(location: &Location, name: Name) -> anyhow::Result<()> {
    location.ensure_exists()?;
    let (store, token) = (Store::open(location).await?, Token::random());
    let issued =
        store.write(Write::SetToken { name: name.clone(), old: None, new: token.digest() }).await;
    store.close().await;
    ensure!(
        issued?,
        "there is no player \"{name}\" in {location}; a new player registers with POST /players"
    );
    eprintln!("{name}'s token is shown once, and replaces any earlier one:");
    println!("{}", token.reveal());
    Ok(())
}
