//! Statements that run on either database.

use std::{
    borrow::Cow,
    fmt::{Display, Write},
    str::FromStr,
};

use sqlx::{
    Arguments, AssertSqlSafe, Database, Decode, Encode, PgConnection, Postgres, Row as _,
    SqlSafeStr, SqlStr, Sqlite, SqliteConnection, Type, postgres::PgRow, sqlite::SqliteRow,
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
    pub fn values(
        &mut self,
        rows: impl IntoIterator<Item: IntoIterator<Item = Value>>,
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

    fn prepare<Db: Database>(self) -> sqlx::Result<(SqlStr, Db::Arguments)>
    where
        for<'q> Option<i64>: Encode<'q, Db> + Type<Db>,
        for<'q> Option<String>: Encode<'q, Db> + Type<Db>,
        for<'q> f64: Encode<'q, Db> + Type<Db>,
        for<'q> bool: Encode<'q, Db> + Type<Db>,
    {
        let mut arguments = Db::Arguments::default();
        for value in self.values {
            match value {
                Value::Integer(value) => arguments.add(value),
                Value::Text(value) => arguments.add(value),
                Value::Real(value) => arguments.add(value),
                Value::Flag(value) => arguments.add(value),
            }
            .map_err(sqlx::Error::Encode)?;
        }
        Ok((AssertSqlSafe(self.text).into_sql_str(), arguments))
    }
}

/// A null keeps its type, as PostgreSQL needs one.
#[derive(Clone)]
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Real(f64),
    Flag(bool),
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

/// A connection to either database.
pub enum Connection<'a> {
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

impl Connection<'_> {
    /// Gives the number of rows changed.
    pub async fn execute(&mut self, sql: Sql) -> Result<u64> {
        Ok(match self {
            Self::Sqlite(connection) => {
                let (text, arguments) = sql.prepare::<Sqlite>()?;
                sqlx::query_with(text, arguments).execute(&mut **connection).await?.rows_affected()
            }
            Self::Postgres(connection) => {
                let (text, arguments) = sql.prepare::<Postgres>()?;
                sqlx::query_with(text, arguments).execute(&mut **connection).await?.rows_affected()
            }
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

    pub async fn fetch(&mut self, sql: Sql) -> Result<Vec<Row>> {
        Ok(match self {
            Self::Sqlite(connection) => {
                let (text, arguments) = sql.prepare::<Sqlite>()?;
                let rows = sqlx::query_with(text, arguments).fetch_all(&mut **connection).await?;
                rows.into_iter().map(Row::Sqlite).collect()
            }
            Self::Postgres(connection) => {
                let (text, arguments) = sql.prepare::<Postgres>()?;
                let rows = sqlx::query_with(text, arguments).fetch_all(&mut **connection).await?;
                rows.into_iter().map(Row::Postgres).collect()
            }
        })
    }
}
