use std::{future::poll_fn, pin::pin};

use anyhow::Context;
use sqlx::{PgConnection, PgPool, SqlitePool, postgres::PgPoolOptions, sqlite::SqlitePoolOptions};
use tokio::runtime::Handle;

use super::{
    DatabaseUrl, Result, migrate,
    sql::{Connection, Row, Sql},
    url::TIMEOUT,
};

const SQLITE_READERS: u32 = 4;
const POSTGRES_CONNECTIONS: u32 = 16;

/// Connections for reading. On PostgreSQL they write too.
#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(Postgres),
}

#[derive(Clone)]
pub struct Postgres {
    pub pool: PgPool,
    /// The runtime that outlives every HTTP worker's.
    home: Handle,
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
                let pool = PgPoolOptions::new()
                    .max_connections(POSTGRES_CONNECTIONS)
                    .acquire_timeout(TIMEOUT)
                    .after_connect(|connection, _| {
                        Box::pin(async move {
                            let timeout =
                                sqlx::query("SELECT set_config('lock_timeout', $1, FALSE)");
                            timeout
                                .bind(TIMEOUT.as_millis().to_string())
                                .execute(connection)
                                .await
                                .map(drop)
                        })
                    });
                Self::Postgres(Postgres {
                    pool: pool.connect_lazy_with(options.clone()),
                    home: Handle::current(),
                })
            }
        })
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        Ok(match self {
            Self::Sqlite(pool) => {
                Connection::Sqlite(&mut *pool.acquire().await?).fetch(sql).await?
            }
            Self::Postgres(pool) => {
                on_postgres(pool, async |db| Connection::Postgres(db).fetch(sql).await).await?
            }
        })
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(postgres) => postgres.pool.close().await,
        }
    }
}

/// Gives `work` a connection, and gives up on both if the link goes silent.
pub async fn on_postgres<T>(
    Postgres { pool, home }: &Postgres,
    work: impl AsyncFnOnce(&mut PgConnection) -> Result<T>,
) -> Result<T> {
    // A socket dies with the runtime that opened it, and idle workers stop first at shutdown.
    let mut acquiring = pin!(pool.acquire());
    let at_home = poll_fn(|context| {
        let _entered = home.enter();
        acquiring.as_mut().poll(context)
    });
    let mut connection = at_home.await?;
    // Longer than a wait for a lock, which has a clearer error.
    let outcome = tokio::time::timeout(2 * TIMEOUT, work(&mut connection)).await;
    outcome.unwrap_or_else(|_| {
        drop(connection.detach());
        Err(sqlx::Error::Io(std::io::ErrorKind::TimedOut.into()).into())
    })
}
