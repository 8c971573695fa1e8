//! Multiplies the stored games in SQL, as playing a million through the API would take hours.

use std::ops::Range;

use anyhow::Result;
use indicatif::ProgressIterator;
use sqlx::{AssertSqlSafe, Column, Connection, PgConnection, Row, SqliteConnection};

use crate::service::Installation;

/// Each table that is copied, with the rows to copy. A name without `~0` is not copied, so that
/// player is in every copy of their games.
const TABLES: [(&str, &str); 5] = [
    ("players", "key LIKE '%~0'"),
    ("tallies", "player LIKE '%~0'"),
    ("rivalries", "player LIKE '%~0'"),
    ("games", "TRUE"),
    ("listings", "TRUE"),
];
/// How far apart the copies are numbered, which leaves room for the games played between them.
const SEQ_STRIDE: usize = 1_000_000;
const COPIES_AT_ONCE: usize = 10;

/// Holds the original rows in temporary tables, so that no copy has to search for them.
pub struct Copier {
    database: Database,
    /// Each table's name and columns.
    tables: Vec<(&'static str, Vec<String>)>,
}

enum Database {
    Sqlite(SqliteConnection),
    Postgres(PgConnection),
}

impl Copier {
    /// Takes what the database holds now as the originals.
    pub async fn new(installation: &Installation) -> Result<Self> {
        let mut database = Database::open(installation).await?;
        let mut tables = Vec::new();
        for (table, rows) in TABLES {
            let keep =
                format!("CREATE TEMP TABLE original_{table} AS SELECT * FROM {table} WHERE {rows}");
            database.run(keep).await?;
            tables.push((table, database.columns(table).await?));
        }
        Ok(Self { database, tables })
    }

    /// Adds the copies with these numbers. The originals are number 0.
    pub async fn add(&mut self, copies: Range<usize>) -> Result<()> {
        for batch in copies.collect::<Vec<_>>().chunks(COPIES_AT_ONCE).progress() {
            let inserts: String = batch.iter().flat_map(|&copy| self.inserts(copy)).collect();
            self.database.run(format!("BEGIN; {inserts} COMMIT")).await?;
        }
        // Each database would do this by itself in time.
        let settle = match self.database {
            Database::Sqlite(_) => "PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(TRUNCATE)",
            Database::Postgres(_) => "VACUUM ANALYZE",
        };
        self.database.run(settle.into()).await
    }

    fn inserts(&self, copy: usize) -> impl Iterator<Item = String> {
        self.tables.iter().map(move |(table, columns)| {
            let values: Vec<_> = columns.iter().map(|column| copied_value(column, copy)).collect();
            format!("INSERT INTO {table} SELECT {} FROM original_{table};", values.join(", "))
        })
    }
}

/// SQL for a column's value in a copy: new names, ids and numbers, and everything else as it is.
fn copied_value(column: &str, copy: usize) -> String {
    let renamed = format!("replace({column}, '~0', '~{copy}')");
    let id = format!("substr(id, 1, 24) || '{copy:08}'");
    match column {
        "key" | "name" | "player" | "opponent" | "owner" | "player_1" | "player_2" => renamed,
        "seq" | "game" => format!("{column} + {}", copy * SEQ_STRIDE),
        "id" => id,
        "document" => format!("replace({renamed}, id, {id})"),
        _ => column.to_owned(),
    }
}

impl Database {
    /// The copies are sound by construction, so their foreign keys are not checked. On PostgreSQL,
    /// that takes a superuser.
    async fn open(installation: &Installation) -> Result<Self> {
        let url = &installation.database_url;
        let (mut database, settings) = if installation.is_sqlite() {
            let settings = "PRAGMA foreign_keys = OFF; PRAGMA synchronous = OFF;
                            PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY";
            (Self::Sqlite(SqliteConnection::connect(url).await?), settings)
        } else {
            let settings = "SET session_replication_role = replica; SET synchronous_commit = off";
            (Self::Postgres(PgConnection::connect(url).await?), settings)
        };
        database.run(settings.into()).await?;
        Ok(database)
    }

    async fn run(&mut self, sql: String) -> Result<()> {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql));
        match self {
            Self::Sqlite(connection) => sql.execute(connection).await.map(drop)?,
            Self::Postgres(connection) => sql.execute(connection).await.map(drop)?,
        }
        Ok(())
    }

    async fn columns(&mut self, table: &str) -> Result<Vec<String>> {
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
