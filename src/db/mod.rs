//! The database, SQLite or PostgreSQL. Features bring their own SQL.

mod backup;
mod batcher;
mod copy;
mod error;
mod listen;
mod migrate;
mod paging;
mod pool;
mod postgres;
mod sql;
mod sqlite;
mod url;
mod write;
mod writer;

use std::sync::Arc;

pub use backup::backup;
pub use batcher::Batcher;
pub use copy::copy;
pub use error::{Error, Result};
use futures_util::future::BoxFuture;
use listen::Listener;
pub use listen::Notification;
pub use paging::{Page, Paging};
use pool::Pool;
pub(crate) use sql::sql;
pub use sql::{Connection, Row, Sql, Value};
pub use url::DatabaseUrl;
pub use write::{Rollback, Write};
use writer::Writer;

/// For the few statements that the two databases cannot share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    Sqlite,
    Postgres,
}

/// Its futures are boxed, so that the drivers' large ones are not compiled into every caller's.
#[derive(Clone)]
pub struct Database {
    pool: Pool,
    writer: Arc<Writer>,
    listener: Option<Listener>,
}

impl Database {
    /// Creates and migrates the database as needed.
    pub async fn open(url: &DatabaseUrl) -> anyhow::Result<Self> {
        let pool = Pool::open(url).await?;
        let listener = match url {
            DatabaseUrl::Sqlite(_) => None,
            DatabaseUrl::Postgres(options) => Some(Listener::start(options.clone())),
        };
        Ok(Self { writer: Arc::new(Writer::start(&pool)), pool, listener })
    }

    /// An SQLite database that lasts as long as its folder.
    #[cfg(test)]
    pub async fn temporary() -> (Self, tempfile::TempDir) {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let url = DatabaseUrl::parse(&format!("sqlite://{}/test.db", folder.path().display()));
        (Self::open(&url.expect("a URL")).await.expect("a database"), folder)
    }

    /// A new database on the PostgreSQL server that `GOMOKU_TEST_POSTGRES` names.
    #[cfg(test)]
    pub async fn on_test_server() -> Self {
        use sqlx::{AssertSqlSafe, Connection as _, PgConnection, postgres::PgConnectOptions};

        let url = std::env::var("GOMOKU_TEST_POSTGRES").expect("a server's URL");
        let server: PgConnectOptions = url.parse().expect("a PostgreSQL URL");
        let name = format!("gomoku_test_{:016x}", fastrand::u64(..));
        let mut admin = PgConnection::connect_with(&server).await.expect("a server");
        let create = AssertSqlSafe(format!("CREATE DATABASE {name}"));
        sqlx::raw_sql(create).execute(&mut admin).await.expect("the right to create a database");
        Self::open(&DatabaseUrl::Postgres(server.database(&name))).await.expect("a database")
    }

    pub const fn dialect(&self) -> Dialect {
        match self.pool {
            Pool::Sqlite(_) => Dialect::Sqlite,
            Pool::Postgres(_) => Dialect::Postgres,
        }
    }

    pub fn fetch(&self, sql: Sql) -> BoxFuture<'_, Result<Vec<Row>>> {
        Box::pin(self.pool.fetch(sql))
    }

    pub fn fetch_optional(&self, sql: Sql) -> BoxFuture<'_, Result<Option<Row>>> {
        Box::pin(async move { Ok(self.fetch(sql).await?.pop()) })
    }

    /// Makes `write` durable, whole or not at all. After a conflict, nothing is written.
    pub async fn write<W: Write>(
        &self,
        write: W,
    ) -> Result<std::result::Result<W::Output, W::Conflict>> {
        let (queued, outcome) = write::queue(write);
        self.writer.submit(queued)?;
        outcome.await.map_err(|_| sqlx::Error::PoolClosed)?
    }

    /// Commits one statement, and gives the number of rows that it changed.
    pub fn execute(&self, sql: Sql) -> BoxFuture<'_, Result<u64>> {
        Box::pin(async move {
            let Ok(changed) = self.write(sql).await?;
            Ok(changed)
        })
    }

    /// Ends `sql` with a test for being one of `keys`. They go as one value, so that the
    /// statement is the same however many there are.
    pub fn one_of(&self, mut sql: Sql, keys: impl IntoIterator<Item = String>) -> Sql {
        let (before, after) = match self.dialect() {
            Dialect::Sqlite => (" IN (SELECT value FROM json_each(", "))"),
            Dialect::Postgres => (" = ANY (", ")"),
        };
        sql.push(before).bind(Value::Texts(keys.into_iter().map(Some).collect())).push(after);
        sql
    }

    /// Waits for the writes under way, and leaves an SQLite database as a single file.
    pub async fn close(&self) {
        self.pool.close().await;
        self.writer.close().await;
    }
}
