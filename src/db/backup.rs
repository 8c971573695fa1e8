use std::{fs, path::Path};

use anyhow::{Context, bail, ensure};
use sqlx::{Connection, SqliteConnection};

use super::DatabaseUrl;

/// Writes a consistent copy of an SQLite database, which may be in use, to a new file.
pub async fn backup(url: &DatabaseUrl, file: &Path) -> anyhow::Result<()> {
    let DatabaseUrl::Sqlite(options) = url else {
        bail!("backup copies an SQLite database; back up PostgreSQL with pg_dump");
    };
    url.ensure_exists()?;
    ensure!(!file.exists(), "{} exists already; name a new file", file.display());

    // An absolute path cannot be taken for one of SQLite's `file:` URIs.
    let file = std::path::absolute(file)?;
    let partial = file.with_added_extension(format!("{}.partial", std::process::id()));
    let written = async {
        let mut source = SqliteConnection::connect_with(options).await?;
        let target = partial.to_str().context("its name is not Unicode")?;
        sqlx::query("VACUUM INTO $1").bind(target).execute(&mut source).await?;
        source.close().await?;
        fs::File::options().append(true).open(&partial)?.sync_all()?;
        anyhow::Ok(fs::rename(&partial, &file)?)
    };
    written
        .await
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("cannot back up {url} to {}", file.display()))
}
