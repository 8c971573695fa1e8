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
    refuse_newer(Connection::Sqlite(&mut db), ledger).await?;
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
    let ledger = sql!("SELECT ''::text WHERE to_regclass('_sqlx_migrations') IS NOT NULL");
    refuse_newer(Connection::Postgres(&mut db), ledger).await?;
    migrator(&POSTGRES)?.run(&mut db).await?;
    Ok(db.close().await?)
}

/// `ledger` gives a row if the table of applied migrations exists.
async fn refuse_newer(mut db: Connection<'_>, ledger: Sql) -> anyhow::Result<()> {
    if db.fetch(ledger).await?.is_empty() {
        return Ok(());
    }
    let known = i64::try_from(SQLITE.files().count())?;
    let newer = sql!("SELECT version FROM _sqlx_migrations WHERE version > $1", known);
    ensure!(
        db.fetch(newer).await?.is_empty(),
        "it was written by a newer version of gomoku, and is left untouched; upgrade gomoku to open it"
    );
    Ok(())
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
