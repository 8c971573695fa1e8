use anyhow::Context;

use super::{
    Connection, DatabaseUrl, Result, Row, Sql, migrate, postgres::Postgres, sqlite::Readers,
};

/// Connections for reading. On PostgreSQL they write too.
#[derive(Clone)]
pub enum Pool {
    Sqlite(Readers),
    Postgres(Postgres),
}

impl Pool {
    /// Creates and migrates the database as needed.
    pub async fn open(url: &DatabaseUrl) -> anyhow::Result<Self> {
        let context = || format!("cannot open the database {url}");
        Ok(match url {
            DatabaseUrl::Sqlite(options) => {
                migrate::sqlite(options).await.with_context(context)?;
                Self::Sqlite(Readers::new(options.clone())?)
            }
            DatabaseUrl::Postgres(options) => {
                migrate::postgres(options).await.with_context(context)?;
                Self::Postgres(Postgres::new(options.clone())?)
            }
        })
    }

    pub async fn fetch(&self, sql: Sql) -> Result<Vec<Row>> {
        match self {
            Self::Sqlite(readers) => readers.fetch(sql).await,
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
            Self::Sqlite(readers) => readers.close().await,
            Self::Postgres(postgres) => postgres.close().await,
        }
    }
}
