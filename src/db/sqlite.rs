//! Connections that read SQLite.
//!
//! sqlx's own pool pings a connection as it is returned, which doubles the trips to its thread.

use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, QueueMode, RecycleResult};
use sqlx::{Connection as _, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio_util::task::TaskTracker;

use super::{Connection, Error, Result, Row, Sql, url::TIMEOUT};

const CONNECTIONS: usize = 4;

#[derive(Clone)]
pub struct Readers {
    pool: Pool<Connector>,
    reads: TaskTracker,
}

struct Connector(SqliteConnectOptions);

impl Manager for Connector {
    type Type = SqliteConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<SqliteConnection> {
        SqliteConnection::connect_with(&self.0.clone().pragma("query_only", "ON")).await
    }

    async fn recycle(&self, _: &mut SqliteConnection, _: &Metrics) -> RecycleResult<sqlx::Error> {
        Ok(())
    }
}

impl Readers {
    pub fn new(options: SqliteConnectOptions) -> anyhow::Result<Self> {
        let pool = Pool::builder(Connector(options))
            .max_size(CONNECTIONS)
            // The last one used has the pages that are wanted in its cache.
            .queue_mode(QueueMode::Lifo)
            .runtime(deadpool::Runtime::Tokio1)
            .wait_timeout(Some(TIMEOUT));
        Ok(Self { pool: pool.build()?, reads: TaskTracker::new() })
    }

    pub fn options(&self) -> &SqliteConnectOptions {
        &self.pool.manager().0
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        let mut connection = self.pool.get().await.map_err(|error| match error {
            PoolError::Timeout(_) => Error::Overloaded,
            PoolError::Backend(error) => error.into(),
            _ => sqlx::Error::PoolClosed.into(),
        })?;
        // With a task of its own, a client who hangs up cannot give back a busy connection.
        let read = self.reads.spawn(async move {
            let rows = Connection::Sqlite(&mut connection).fetch(sql).await;
            if rows.is_err() {
                // A fresh connection notices when the cause has gone.
                let _ = Object::take(connection).close().await;
            }
            rows
        });
        read.await.map_err(|_| sqlx::Error::PoolClosed)?
    }

    /// Waits for the reads under way.
    pub async fn close(&self) {
        self.reads.close();
        self.reads.wait().await;
        let connections = self.pool.retain(|_, _| false).removed;
        self.pool.close();
        for connection in connections {
            let _ = connection.close().await;
        }
    }
}
