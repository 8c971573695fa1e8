//! Brings a database's schema up to date, and refuses one that is ahead of this release.

use anyhow::{Context, ensure};
use sqlx::{
    Connection, PgConnection, SqlSafeStr, SqliteConnection,
    migrate::{Migration, MigrationType, Migrator},
    postgres::PgConnectOptions,
    sqlite::SqliteConnectOptions,
};

use super::{
    location::PATIENCE,
    sql::{self, sql},
};

/// Embeds each named file, for each database. A migration's version is its place in the list.
macro_rules! migrations {
    ($($name:literal),*) => {
        const SQLITE: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../migrations/sqlite/", $name, ".sql")))),*];
        const POSTGRES: &[(&str, &str)] =
            &[$(($name, include_str!(concat!("../../migrations/postgres/", $name, ".sql")))),*];
    };
}

migrations!("0001_games_and_players");

pub async fn sqlite(options: &SqliteConnectOptions) -> anyhow::Result<()> {
    let mut db = SqliteConnection::connect_with(&options.clone().create_if_missing(true)).await?;
    let ledger = sql!("SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    refuse_newer(sql::Connection::Sqlite(&mut db), ledger).await?;
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut db).await?;
    migrator(SQLITE).run(&mut db).await?;
    // SQLite opens a file that it cannot write without a word, so find out now.
    sqlx::raw_sql("DELETE FROM receipts WHERE FALSE").execute(&mut db).await?;
    Ok(db.close().await?)
}

/// Replicas that start together take turns, under the migrator's advisory lock.
pub async fn postgres(options: &PgConnectOptions) -> anyhow::Result<()> {
    let connecting = tokio::time::timeout(3 * PATIENCE, PgConnection::connect_with(options));
    let mut db = connecting.await.context("the server does not answer")??;
    let ledger = sql!("SELECT ''::text WHERE to_regclass('_sqlx_migrations') IS NOT NULL");
    refuse_newer(sql::Connection::Postgres(&mut db), ledger).await?;
    migrator(POSTGRES).run(&mut db).await?;
    Ok(db.close().await?)
}

/// `ledger` gives a row if the table of applied migrations exists.
async fn refuse_newer(mut db: sql::Connection<'_>, ledger: sql::Sql) -> anyhow::Result<()> {
    if db.fetch::<(String,)>(ledger).await?.is_empty() {
        return Ok(());
    }
    let known = i64::try_from(SQLITE.len())?;
    let newer = sql!("SELECT version FROM _sqlx_migrations WHERE version > $1", known);
    ensure!(
        db.fetch::<(i64,)>(newer).await?.is_empty(),
        "it was written by a newer version of gomoku, and is left untouched; upgrade gomoku to open it"
    );
    Ok(())
}

fn migrator(files: &[(&'static str, &'static str)]) -> Migrator {
    let migration = |(version, &(name, text)): (i64, &(&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, text.into_sql_str(), false)
    };
    Migrator::with_migrations((1..).zip(files).map(migration).collect())
}
