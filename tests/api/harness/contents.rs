//! All that a database holds, in a form that is the same for SQLite and PostgreSQL.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sqlx::{
    AssertSqlSafe, Column, Connection, PgConnection, Row, SqliteConnection, TypeInfo, ValueRef,
    postgres::PgRow, sqlite::SqliteRow,
};

use super::Database;

/// Each table's rows, sorted. A row is a JSON object, with its columns in the order of their names.
pub type Contents = BTreeMap<String, Vec<String>>;

impl Database {
    /// Reads every table that the schema has.
    pub async fn contents(&self) -> Contents {
        let mut contents = if self.is_sqlite() {
            sqlite_contents(&self.url).await
        } else {
            postgres_contents(&self.url).await
        };
        for rows in contents.values_mut() {
            rows.sort();
        }
        contents
    }
}

async fn sqlite_contents(url: &str) -> Contents {
    let mut connection = SqliteConnection::connect(url).await.unwrap();
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'";
    let mut contents = Contents::new();
    for table in sqlx::query_scalar::<_, String>(tables).fetch_all(&mut connection).await.unwrap() {
        let rows = sqlx::query(select_all(&table)).fetch_all(&mut connection).await.unwrap();
        contents.insert(table, rows.iter().map(|row| to_json(row, sqlite_value)).collect());
    }
    connection.close().await.unwrap();
    contents
}

async fn postgres_contents(url: &str) -> Contents {
    let mut connection = PgConnection::connect(url).await.unwrap();
    let tables = "SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema()";
    let mut contents = Contents::new();
    for table in sqlx::query_scalar::<_, String>(tables).fetch_all(&mut connection).await.unwrap() {
        // A query that is not prepared gets its values as text, which any type can be read as.
        let rows = sqlx::raw_sql(select_all(&table)).fetch_all(&mut connection).await.unwrap();
        contents.insert(table, rows.iter().map(|row| to_json(row, postgres_value)).collect());
    }
    contents
}

fn select_all(table: &str) -> AssertSqlSafe<String> {
    AssertSqlSafe(format!("SELECT * FROM \"{table}\""))
}

fn to_json<R: Row>(row: &R, value: fn(&R, usize) -> Value) -> String {
    let columns = row.columns().iter().map(|column| (column.name(), value(row, column.ordinal())));
    serde_json::to_string(&columns.collect::<BTreeMap<_, _>>()).unwrap()
}

fn sqlite_value(row: &SqliteRow, column: usize) -> Value {
    let value = row.try_get_raw(column).unwrap();
    match value.type_info().name() {
        _ if value.is_null() => Value::Null,
        "INTEGER" => json!(row.get::<i64, _>(column)),
        "REAL" => json!(row.get::<f64, _>(column)),
        "BLOB" => json!(row.get::<Vec<u8>, _>(column)),
        _ => json!(row.get::<String, _>(column)),
    }
}

fn postgres_value(row: &PgRow, column: usize) -> Value {
    let value = row.try_get_raw(column).unwrap();
    match value.type_info().name() {
        _ if value.is_null() => Value::Null,
        "BOOL" => json!(i64::from(row.get::<bool, _>(column))),
        "INT2" | "INT4" | "INT8" => json!(row.get_unchecked::<i64, _>(column)),
        "FLOAT8" => json!(row.get::<f64, _>(column)),
        "BYTEA" => json!(row.get::<Vec<u8>, _>(column)),
        _ => json!(row.get_unchecked::<String, _>(column)),
    }
}
