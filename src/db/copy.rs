//! Moves an SQLite installation to PostgreSQL.

use anyhow::{bail, ensure};
use futures_util::TryStreamExt;
use serde_json::{Map, Value};
use sqlx::{
    AssertSqlSafe, Column, Connection, PgConnection, Row, SqliteConnection, TypeInfo, ValueRef,
    sqlite::SqliteRow,
};

use super::{DatabaseUrl, pool::Pool};

const BATCH: usize = 1000;

/// Copies everything in one transaction, and calls `progress` with the rows done and their total.
pub async fn copy(
    from: &DatabaseUrl,
    to: &DatabaseUrl,
    progress: impl Fn(u64, u64),
) -> anyhow::Result<()> {
    let (DatabaseUrl::Sqlite(source), DatabaseUrl::Postgres(target)) = (from, to) else {
        bail!("copy-to copies from SQLite to PostgreSQL, and not from {from} to {to}");
    };
    from.ensure_exists()?;
    for url in [from, to] {
        Pool::open(url).await?.close().await;
    }
    let mut source = SqliteConnection::connect_with(source).await?;
    let mut target = PgConnection::connect_with(target).await?;
    // The write lock keeps a running service from answering moves that the copy would miss.
    let mut source = source.begin_with("BEGIN IMMEDIATE").await?;
    let mut target = target.begin().await?;

    let tables = tables(&mut source).await?;
    let mut total = 0;
    for table in &tables {
        let count = || AssertSqlSafe(format!("SELECT count(*) FROM {table}"));
        sqlx::raw_sql(AssertSqlSafe(format!("LOCK TABLE {table}"))).execute(&mut *target).await?;
        let present: i64 = sqlx::query_scalar(count()).fetch_one(&mut *target).await?;
        ensure!(present == 0, "{to} holds {table} already; copy to an empty database");
        total += sqlx::query_scalar::<_, u64>(count()).fetch_one(&mut *source).await?;
    }

    let mut done = 0;
    for table in &tables {
        let rows = sqlx::query(AssertSqlSafe(format!("SELECT * FROM {table}"))).fetch(&mut *source);
        let mut batches = rows.try_chunks(BATCH).map_err(|failure| failure.1);
        while let Some(batch) = batches.try_next().await? {
            let json = batch.iter().map(to_json).collect::<sqlx::Result<Value>>()?;
            let insert = format!(
                "INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::json)"
            );
            let insert = sqlx::query(AssertSqlSafe(insert)).bind(json.to_string());
            done += insert.execute(&mut *target).await?.rows_affected();
            progress(done, total);
        }
    }
    resume_sequences(&mut target).await?;
    sqlx::raw_sql(AssertSqlSafe(format!("ANALYZE {}", tables.join(", "))))
        .execute(&mut *target)
        .await?;
    Ok(target.commit().await?)
}

/// Every table of the schema, each after those that it refers to.
async fn tables(source: &mut SqliteConnection) -> anyhow::Result<Vec<String>> {
    // A table's depth is the length of the longest chain of references that starts from it.
    let select = sqlx::query_scalar(
        r#"WITH RECURSIVE
             own(name) AS (SELECT name FROM sqlite_schema
                 WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> '_sqlx_migrations'),
             chain(name, reaches, depth) AS (SELECT name, name, 0 FROM own
                 UNION SELECT name, "table", depth + 1 FROM chain, pragma_foreign_key_list(reaches)
                 WHERE "table" <> reaches AND depth < (SELECT count(*) FROM own))
           SELECT name FROM chain GROUP BY name ORDER BY max(depth), name"#,
    );
    Ok(select.fetch_all(source).await?)
}

/// Makes each identity column go on from the rows that were copied into it.
async fn resume_sequences(target: &mut PgConnection) -> anyhow::Result<()> {
    let statements = sqlx::query_scalar::<_, String>(
        "SELECT format('SELECT setval(pg_get_serial_sequence(%1$L, %2$L), max(%2$I)) FROM %1$I',
             table_name, column_name)
         FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES'",
    );
    for statement in statements.fetch_all(&mut *target).await? {
        sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut *target).await?;
    }
    Ok(())
}

fn to_json(row: &SqliteRow) -> sqlx::Result<Value> {
    let mut object = Map::new();
    for column in row.columns() {
        let index = column.ordinal();
        let value = match row.try_get_raw(index)?.type_info().name() {
            "INTEGER" => row.try_get::<Option<i64>, _>(index)?.into(),
            "REAL" => row.try_get::<Option<f64>, _>(index)?.into(),
            _ => row.try_get::<Option<String>, _>(index)?.into(),
        };
        object.insert(column.name().to_owned(), value);
    }
    Ok(object.into())
}
