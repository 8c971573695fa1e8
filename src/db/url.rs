use std::{fmt, time::Duration};

use anyhow::{Context, bail, ensure};
use sqlx::{
    ConnectOptions,
    postgres::PgConnectOptions,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

/// How long a statement waits for a lock, or a request for a connection.
pub const TIMEOUT: Duration = Duration::from_secs(3);

/// Where the data lives. It is displayed without credentials.
#[derive(Clone)]
pub enum DatabaseUrl {
    Sqlite(SqliteConnectOptions),
    Postgres(PgConnectOptions),
}

impl DatabaseUrl {
    /// No error repeats the URL, as it may hold a password.
    pub fn parse(url: &str) -> anyhow::Result<Self> {
        let url = url.trim();
        match url.split_once(':').map(|(scheme, _)| scheme) {
            Some("sqlite") => {
                ensure!(
                    !url.contains(":memory:") && !url.contains("mode=memory"),
                    "an in-memory database would lose every game; name a file, as in sqlite://gomoku.db"
                );
                let options: SqliteConnectOptions = url.parse().context("bad SQLite URL")?;
                ensure!(
                    options.get_filename().file_name().is_some(),
                    "the SQLite URL names no file"
                );
                let options = options.synchronous(SqliteSynchronous::Full).busy_timeout(TIMEOUT);
                Ok(Self::Sqlite(options.disable_statement_logging()))
            }
            Some("postgres" | "postgresql") => {
                let options: PgConnectOptions = url.parse().context("bad PostgreSQL URL")?;
                Ok(Self::Postgres(options.application_name("gomoku").disable_statement_logging()))
            }
            _ => bail!("a database URL starts with sqlite:// or postgres://"),
        }
    }

    /// For commands that have no use for a new, empty database.
    pub fn ensure_exists(&self) -> anyhow::Result<()> {
        let missing = matches!(self, Self::Sqlite(options) if !options.get_filename().exists());
        ensure!(!missing, "there is no database at {self}; name yours with --database-url");
        Ok(())
    }
}

impl fmt::Display for DatabaseUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(options) => write!(f, "sqlite://{}", options.get_filename().display()),
            Self::Postgres(options) => {
                let database = options.get_database().unwrap_or(options.get_username());
                write!(f, "postgres://{}:{}/{database}", options.get_host(), options.get_port())
            }
        }
    }
}
