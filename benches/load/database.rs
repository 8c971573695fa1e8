//! The service's database, reached behind its back.

use anyhow::Result;
use sqlx::{AssertSqlSafe, Column, Connection, PgConnection, Row, SqliteConnection};

use crate::service::Installation;

pub enum Database {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Database {
    pub async fn open(installation: &Installation) -> Result<Self> {
        let url = &installation.database_url;
        Ok(if installation.is_sqlite() {
            Self::Sqlite(SqliteConnection::connect(url).await?)
        } else {
            Self::Postgres(PgConnection::connect(url).await?)
        })
    }

    pub async fn run(&mut self, sql: String) -> Result<()> {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self {
            Self::Sqlite(connection) => sql.execute(connection).await.map(drop)?,
            Self::Postgres(connection) => sql.execute(connection).await.map(drop)?,
        }
        Ok(())
    }

    /// Does the upkeep that each database would do by itself in time.
    pub async fn settle(&mut self) -> Result<()> {
        let sql = match self {
            Self::Sqlite(_) => "PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(TRUNCATE)",
            Self::Postgres(_) => "VACUUM ANALYZE",
        };
        self.run(sql.into()).await
    }

    /// `rows` is a table, with or without a `WHERE`.
    pub async fn count(&mut self, rows: &str) -> Result<usize> {
        let select = sqlx::raw_sql(AssertSqlSafe(format!("SELECT count(*) FROM {rows}")));
        let count: i64 = match self {
            Self::Sqlite(connection) => select.fetch_one(connection).await?.try_get(0)?,
            Self::Postgres(connection) => select.fetch_one(connection).await?.try_get(0)?,
        };
        Ok(count.try_into()?)
    }

    /// The table must have a row.
    pub async fn columns(&mut self, table: &str) -> Result<Vec<String>> {
        fn names(row: &impl Row) -> Vec<String> {
            row.columns().iter().map(|column| column.name().to_owned()).collect()
        }
        let select = sqlx::raw_sql(AssertSqlSafe(format!("SELECT * FROM {table} LIMIT 1")));
        Ok(match self {
            Self::Sqlite(connection) => names(&select.fetch_one(connection).await?),
            Self::Postgres(connection) => names(&select.fetch_one(connection).await?),
        })
    }
}
