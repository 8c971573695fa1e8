use anyhow::Context;
use sqlx::{SqlitePool, sqlite::SqlitePoolOptions};

use super::{Connection, DatabaseUrl, Result, Row, Sql, migrate, postgres::Postgres, url::TIMEOUT};

const SQLITE_READERS: u32 = 4;

/// Connections for reading. On PostgreSQL they write too.
#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(Postgres),
}

impl Pool {
    /// Creates and migrates the database as needed.
    pub async fn open(url: &DatabaseUrl) -> anyhow::Result<Self> {
        let context = || format!("cannot open the database {url}");
        Ok(match url {
            DatabaseUrl::Sqlite(options) => {
                migrate::sqlite(options).await.with_context(context)?;
                let pool = SqlitePoolOptions::new()
                    .max_connections(SQLITE_READERS)
                    .acquire_timeout(TIMEOUT)
                    .test_before_acquire(false);
                Self::Sqlite(pool.connect_lazy_with(options.clone().pragma("query_only", "ON")))
            }
            DatabaseUrl::Postgres(options) => {
                migrate::postgres(options).await.with_context(context)?;
                Self::Postgres(Postgres::new(options.clone())?)
            }
        })
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(pool) => Connection::Sqlite(&mut *pool.acquire().await?).fetch(sql).await,
            Self::Postgres(postgres) => {
                let pool = postgres.clone();
                let task = postgres.home.spawn(async move {
                    pool.with_connection(async |db| Connection::Postgres(db).fetch(sql).await).await
                });
                task.await.map_err(|_| sqlx::Error::PoolClosed)?
            }
        }
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(postgres) => postgres.close().await,
        }
    }
}
