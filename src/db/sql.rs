//! Statements that run on either database.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
    str::FromStr,
};

use futures_util::future::BoxFuture;
use serde_json::json;
use sqlx::{
    Arguments, AssertSqlSafe, Decode, PgConnection, Postgres, Row as _, Sqlite, SqliteConnection,
    Type,
    postgres::{PgArguments, PgRow},
    query::Query,
    sqlite::{SqliteArguments, SqliteRow},
};

use super::{Error, Result};

/// A statement with `$N` placeholders, and its values.
///
/// Its text can only be built from literals, so users' text cannot become part of it.
#[derive(Clone)]
pub struct Sql {
    text: Cow<'static, str>,
    values: Vec<Value>,
}

/// `sql!("SELECT ... WHERE a = $1 AND b = $2", a, b)`
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::db::Sql::new($text, vec![$($value.into()),*])
    };
}
pub(crate) use sql;

impl Sql {
    pub const fn new(text: &'static str, values: Vec<Value>) -> Self {
        Self { text: Cow::Borrowed(text), values }
    }

    pub fn push(&mut self, text: &'static str) -> &mut Self {
        self.text.to_mut().push_str(text);
        self
    }

    /// Appends the next placeholder.
    pub fn bind(&mut self, value: impl Into<Value>) -> &mut Self {
        self.values.push(value.into());
        let _ = write!(self.text.to_mut(), "${}", self.values.len());
        self
    }

    /// Appends a `VALUES` list of at least one row.
    pub fn values<const N: usize>(
        &mut self,
        rows: impl IntoIterator<Item = [Value; N]>,
    ) -> &mut Self {
        for (index, row) in rows.into_iter().enumerate() {
            self.push(if index == 0 { "VALUES (" } else { ", (" });
            for (column, value) in row.into_iter().enumerate() {
                self.push(if column == 0 { "" } else { ", " }).bind(value);
            }
            self.push(")");
        }
        self
    }

    /// Appends `condition` and a placeholder, if there is a value.
    pub fn filter(
        &mut self,
        condition: &'static str,
        value: Option<impl Into<Value>>,
    ) -> &mut Self {
        match value {
            Some(value) => self.push(condition).bind(value),
            None => self,
        }
    }

    /// Appends another statement, with its placeholders numbered after these.
    fn append(&mut self, mut other: Self) -> &mut Self {
        let text = self.text.to_mut();
        let mut pieces = other.text.split('$');
        text.extend(pieces.next());
        for piece in pieces {
            let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit());
            let _ = match piece[..piece.len() - rest.len()].parse::<usize>() {
                Ok(number) => write!(text, "${}{rest}", self.values.len() + number),
                Err(_) => write!(text, "${piece}"),
            };
        }
        self.values.append(&mut other.values);
        self
    }

    #[cfg(test)]
    pub fn prefixed(self, prefix: &str) -> Self {
        Self { text: format!("{prefix}{}", self.text).into(), ..self }
    }

    fn for_sqlite(self) -> sqlx::Result<Query<'static, Sqlite, SqliteArguments>> {
        let mut arguments = SqliteArguments::default();
        for value in self.values {
            match value {
                Value::Integer(value) => arguments.add(value),
                Value::Text(value) => arguments.add(value),
                Value::Real(value) => arguments.add(value),
                Value::Flag(value) => arguments.add(value),
                Value::Integers(values) => arguments.add(json!(values).to_string()),
                Value::Texts(values) => arguments.add(json!(values).to_string()),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        Ok(sqlx::query_with(AssertSqlSafe(self.text), arguments))
    }

    fn for_postgres(self) -> sqlx::Result<Query<'static, Postgres, PgArguments>> {
        let mut arguments = PgArguments::default();
        for value in self.values {
            match value {
                Value::Integer(value) => arguments.add(value),
                Value::Text(value) => arguments.add(value),
                Value::Real(value) => arguments.add(value),
                Value::Flag(value) => arguments.add(value),
                Value::Integers(values) => arguments.add(values),
                Value::Texts(values) => arguments.add(values),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        Ok(sqlx::query_with(AssertSqlSafe(self.text), arguments))
    }
}

/// A null keeps its type, as PostgreSQL needs one.
#[derive(Clone)]
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Real(f64),
    Flag(bool),
    /// An array on PostgreSQL, and JSON text on SQLite.
    Integers(Vec<Option<i64>>),
    /// The same.
    Texts(Vec<Option<String>>),
}

impl From<i64> for Value {
    fn from(value: i64) -> Self {
        Self::Integer(Some(value))
    }
}

impl From<Option<i64>> for Value {
    fn from(value: Option<i64>) -> Self {
        Self::Integer(value)
    }
}

impl From<String> for Value {
    fn from(value: String) -> Self {
        Self::Text(Some(value))
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(Some(value.to_owned()))
    }
}

impl From<Option<&str>> for Value {
    fn from(value: Option<&str>) -> Self {
        Self::Text(value.map(str::to_owned))
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Real(value)
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Flag(value)
    }
}

/// A row from either database.
pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

impl Row {
    pub fn get<'r, T>(&'r self, column: &str) -> Result<T>
    where
        T: Decode<'r, Sqlite> + Type<Sqlite> + Decode<'r, Postgres> + Type<Postgres>,
    {
        let value = match self {
            Self::Sqlite(row) => row.try_get(column),
            Self::Postgres(row) => row.try_get(column),
        };
        value.map_err(Error::unreadable)
    }

    /// Reads a column of text as a value that parses from it.
    pub fn parse<T: FromStr<Err: Display>>(&self, column: &str) -> Result<T> {
        self.get::<&str>(column)?.parse().map_err(Error::unreadable)
    }
}

/// A connection to either database. Its futures are boxed, as [`Database`](super::Database)'s are.
pub enum Connection<'a> {
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

impl Connection<'_> {
    /// Gives the number of rows changed.
    pub fn execute(&mut self, sql: Sql) -> BoxFuture<'_, Result<u64>> {
        Box::pin(async move {
            Ok(match self {
                Self::Sqlite(connection) => {
                    sql.for_sqlite()?.execute(&mut **connection).await?.rows_affected()
                }
                Self::Postgres(connection) => {
                    sql.for_postgres()?.execute(&mut **connection).await?.rows_affected()
                }
            })
        })
    }

    /// Runs inserts, updates and deletes in one trip. None may depend on what another writes.
    pub async fn execute_together(&mut self, statements: Vec<Sql>) -> Result<()> {
        let mut statements = statements.into_iter();
        let Some(last) = statements.next_back() else { return Ok(()) };
        let mut all = sql!("");
        for (index, statement) in statements.enumerate() {
            if matches!(self, Self::Sqlite(_)) {
                all.append(statement).push("; ");
            } else {
                let start = if index == 0 { "WITH" } else { "," };
                let _ = write!(all.text.to_mut(), "{start} part{index} AS (");
                all.append(statement).push(") ");
            }
        }
        all.append(last);
        self.execute(all).await.map(drop)
    }

    pub fn fetch(&mut self, sql: Sql) -> BoxFuture<'_, Result<Vec<Row>>> {
        Box::pin(async move {
            Ok(match self {
                Self::Sqlite(connection) => {
                    let rows = sql.for_sqlite()?.fetch_all(&mut **connection).await?;
                    rows.into_iter().map(Row::Sqlite).collect()
                }
                Self::Postgres(connection) => {
                    let rows = sql.for_postgres()?.fetch_all(&mut **connection).await?;
                    rows.into_iter().map(Row::Postgres).collect()
                }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_appended_statement_has_its_placeholders_numbered_on() {
        let mut both = sql!("a $1 $2; ", 1, 2);
        both.append(sql!("b $10, '$.x', $1$", 3));
        assert_eq!(both.text, "a $1 $2; b $12, '$.x', $3$");
        assert_eq!(both.values.len(), 3);
    }
}
