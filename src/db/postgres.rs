//! Connections to PostgreSQL, on which no wait is without a limit.
//!
//! sqlx's own pool pings a connection as it is taken and as it is returned, which triples the round
//! trips, and waits for ever on a link that has gone silent.

use std::{io, time::Duration};

use deadpool::managed::{Manager, Metrics, Object, Pool, PoolError, RecycleResult, TimeoutType};
use sqlx::{
    Connection, PgConnection,
    postgres::{PgConnectOptions, PgDatabaseError, PgSeverity},
};
use tokio::{runtime::Handle, time::timeout};

use super::{Error, Result, url::TIMEOUT};

const CONNECTIONS: usize = 16;
/// A connection that has been idle for longer is pinged before it is used.
const TRUSTED_IDLE: Duration = Duration::from_secs(1);
/// Longer than the server's own limits below, whose errors are clearer.
const SILENCE: Duration = Duration::from_secs(6);

/// What the service relies on, whatever the server's defaults are.
const SESSION: &str = "
    SET default_transaction_isolation = 'read committed';
    SET lock_timeout = '3s';
    SET statement_timeout = '5s';
    -- A replica that goes silent within a transaction must not keep its locks.
    SET idle_in_transaction_session_timeout = '4s';
    -- Every statement is a few lookups in an index, and is planned once. A plan made while a table
    -- was small must not go on scanning it.
    SET enable_seqscan = off;
    SET enable_hashjoin = off;
    SET enable_mergejoin = off;
    SET enable_material = off;
    SET plan_cache_mode = force_generic_plan;
    SET jit = off";

#[derive(Clone)]
pub struct Postgres {
    pool: Pool<Connector>,
    /// The runtime that outlives every HTTP worker's. A socket dies with the runtime that opened it.
    pub home: Handle,
}

struct Connector(PgConnectOptions);

impl Manager for Connector {
    type Type = PgConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> sqlx::Result<PgConnection> {
        let mut connection = PgConnection::connect_with(&self.0).await?;
        sqlx::raw_sql(SESSION).execute(&mut connection).await?;
        Ok(connection)
    }

    async fn recycle(
        &self,
        connection: &mut PgConnection,
        metrics: &Metrics,
    ) -> RecycleResult<sqlx::Error> {
        if metrics.last_used() > TRUSTED_IDLE {
            connection.ping().await?;
        }
        Ok(())
    }
}

impl Postgres {
    pub fn new(options: PgConnectOptions) -> anyhow::Result<Self> {
        let pool = Pool::builder(Connector(options))
            .max_size(CONNECTIONS)
            // The few connections in use stay warm, and need no ping.
            .queue_mode(deadpool::managed::QueueMode::Lifo)
            .runtime(deadpool::Runtime::Tokio1)
            .wait_timeout(Some(TIMEOUT))
            .create_timeout(Some(TIMEOUT))
            .recycle_timeout(Some(TRUSTED_IDLE));
        Ok(Self { pool: pool.build()?, home: Handle::current() })
    }

    /// Gives `work` a connection. Call it from a task of its own on `home`, so that it is never
    /// dropped halfway.
    pub async fn with_connection<T>(
        &self,
        work: impl AsyncFnOnce(&mut PgConnection) -> Result<T>,
    ) -> Result<T> {
        let mut connection = self.connection().await?;
        let outcome =
            timeout(SILENCE, work(&mut connection)).await.unwrap_or_else(|_| Err(silent()));
        if let Err(error) = &outcome {
            // It may be within a transaction, which closing it ends.
            drop(Object::take(connection));
            if is_link_failure(error) {
                self.drop_idle_connections();
            }
        }
        outcome
    }

    pub async fn close(&self) {
        for connection in self.pool.retain(|_, _| false).removed {
            let _ = connection.close().await;
        }
        self.pool.close();
    }

    async fn connection(&self) -> Result<Object<Connector>> {
        let Ok(taken) = timeout(SILENCE, self.pool.get()).await else {
            self.drop_idle_connections();
            return Err(silent());
        };
        taken.map_err(|error| match error {
            PoolError::Timeout(TimeoutType::Wait) => Error::Overloaded,
            PoolError::Backend(error) => error.into(),
            _ => silent(),
        })
    }

    /// What has cut one link has most likely cut them all.
    fn drop_idle_connections(&self) {
        self.pool.retain(|_, _| false);
    }
}

fn silent() -> Error {
    sqlx::Error::Io(io::ErrorKind::TimedOut.into()).into()
}

fn is_link_failure(error: &Error) -> bool {
    let Error::Database(error) = error else { return false };
    let refusal =
        error.as_database_error().and_then(|error| error.try_downcast_ref::<PgDatabaseError>());
    refusal.is_none_or(|refusal| refusal.severity() != PgSeverity::Error)
}
