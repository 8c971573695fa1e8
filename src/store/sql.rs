//! Statements that run on either database.

use std::{borrow::Cow, fmt::Write};

use sqlx::{
    Arguments, AssertSqlSafe, Database, Encode, FromRow, PgConnection, SqlSafeStr, SqlStr,
    SqliteConnection, Type, postgres::PgRow, sqlite::SqliteRow,
};

/// A statement with `$N` placeholders, and its values.
///
/// Its text can only be built from literals, so users' text cannot become part of it.
pub struct Sql {
    text: Cow<'static, str>,
    values: Vec<Value>,
}

/// `sql!("SELECT ... WHERE a = $1 AND b = $2", a, b)`
macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::sql::Sql::new($text, vec![$($value.into()),*])
    };
}
pub(super) use sql;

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
pub enum Value {
    Integer(Option<i64>),
    Text(Option<String>),
    Real(f64),
    Flag(bool),
}

macro_rules! values {
    ($($from:ty => |$value:ident| $into:expr,)*) => {$(
        impl From<$from> for Value {
            fn from($value: $from) -> Self {
                $into
            }
        }
    )*};
}

values! {
    i64 => |value| Self::Integer(Some(value)),
    Option<i64> => |value| Self::Integer(value),
    String => |value| Self::Text(Some(value)),
    &str => |value| Self::Text(Some(value.to_owned())),
    Option<&str> => |value| Self::Text(value.map(str::to_owned)),
    f64 => |value| Self::Real(value),
    bool => |value| Self::Flag(value),
}

/// A tuple that a row of either database can be read into.
pub trait Row: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin {}

impl<T> Row for T where T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> + Send + Unpin
{}

/// A connection to either database.
pub enum Connection<'a> {
    Sqlite(&'a mut SqliteConnection),
    Postgres(&'a mut PgConnection),
}

impl Connection<'_> {
    /// Gives the number of rows changed.
    pub async fn execute(&mut self, sql: Sql) -> sqlx::Result<u64> {
        Ok(match self {
            Self::Sqlite(connection) => {
                let (text, arguments) = sql.prepare::<sqlx::Sqlite>()?;
                sqlx::query_with(text, arguments).execute(&mut **connection).await?.rows_affected()
            }
            Self::Postgres(connection) => {
                let (text, arguments) = sql.prepare::<sqlx::Postgres>()?;
                sqlx::query_with(text, arguments).execute(&mut **connection).await?.rows_affected()
            }
        })
    }

    pub async fn fetch<T: Row>(&mut self, sql: Sql) -> sqlx::Result<Vec<T>> {
        match self {
            Self::Sqlite(connection) => {
                let (text, arguments) = sql.prepare::<sqlx::Sqlite>()?;
                sqlx::query_as_with(text, arguments).fetch_all(&mut **connection).await
            }
            Self::Postgres(connection) => {
                let (text, arguments) = sql.prepare::<sqlx::Postgres>()?;
                sqlx::query_as_with(text, arguments).fetch_all(&mut **connection).await
            }
        }
    }
}
