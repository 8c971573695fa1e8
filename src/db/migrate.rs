//! Brings a database's schema up to date, and refuses one that is ahead of this release.

use anyhow::{Context, ensure};
use include_dir::{Dir, include_dir};
use sqlx::{
    Connection as _, PgConnection, SqlSafeStr, SqliteConnection,
    migrate::{Migration, MigrationType, Migrator},
    postgres::PgConnectOptions,
    sqlite::SqliteConnectOptions,
};

use super::{
    sql::{Connection, Sql, sql},
    url::TIMEOUT,
};

static SQLITE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/migrations/sqlite");
static POSTGRES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/migrations/postgres");

pub async fn sqlite(options: &SqliteConnectOptions) -> anyhow::Result<()> {
    let mut db = SqliteConnection::connect_with(&options.clone().create_if_missing(true)).await?;
    let ledger = sql!("SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    applied(Connection::Sqlite(&mut db), ledger).await?;
    sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut db).await?;
    migrator(&SQLITE)?.run(&mut db).await?;
    // SQLite opens a file that it cannot write without a word, so find out now.
    sqlx::raw_sql("DELETE FROM receipts WHERE FALSE").execute(&mut db).await?;
    Ok(db.close().await?)
}

/// Replicas that start together take turns, under the migrator's advisory lock.
pub async fn postgres(options: &PgConnectOptions) -> anyhow::Result<()> {
    let connecting = tokio::time::timeout(3 * TIMEOUT, PgConnection::connect_with(options));
    let mut db = connecting.await.context("the server does not answer")??;
    let ledger = sql!("SELECT 1 WHERE to_regclass('_sqlx_migrations') IS NOT NULL");
    let is_new = applied(Connection::Postgres(&mut db), ledger).await? == 0;
    let encoding: String = sqlx::query_scalar("SHOW server_encoding").fetch_one(&mut db).await?;
    if !matches!(encoding.as_str(), "UTF8" | "SQL_ASCII") {
        let fault =
            format!("its encoding, {encoding}, cannot hold every name; use a database with UTF8");
        ensure!(!is_new, fault);
        tracing::warn!("the database has games, and so is used, but {fault}");
    }
    // A replica that has waited its turn must see what the one before it did.
    sqlx::raw_sql("SET default_transaction_isolation = 'read committed'").execute(&mut db).await?;
    migrator(&POSTGRES)?.run(&mut db).await?;
    Ok(db.close().await?)
}

/// The last migration that the database has had, if it is one of this release's. `ledger` gives a
/// row if the table of applied migrations exists.
async fn applied(mut db: Connection<'_>, ledger: Sql) -> anyhow::Result<i64> {
    if db.fetch(ledger).await?.is_empty() {
        return Ok(0);
    }
    let last = db
        .fetch(sql!("SELECT version FROM _sqlx_migrations ORDER BY version DESC LIMIT 1"))
        .await?;
    // The table is made before the first migration commits.
    let Some(last) = last.first() else { return Ok(0) };
    let last = last.get("version")?;
    ensure!(
        migrator(&SQLITE)?.version_exists(last),
        "it was written by a newer version of gomoku, and is left untouched; upgrade gomoku to open it"
    );
    Ok(last)
}

/// A migration's version is the number that its file's name starts with.
fn migrator(folder: &'static Dir<'_>) -> anyhow::Result<Migrator> {
    let mut migrations = Vec::new();
    for file in folder.files() {
        let name = file.path().with_extension("").display().to_string();
        let (version, _) = name.split_once('_').context("a migration has no number")?;
        let text = file.contents_utf8().context("a migration is not UTF-8")?.into_sql_str();
        migrations.push(Migration::new(
            version.parse()?,
            name.into(),
            MigrationType::Simple,
            text,
            false,
        ));
    }
    Ok(Migrator::with_migrations(migrations))
}
