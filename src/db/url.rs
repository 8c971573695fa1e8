use std::{env, fmt, time::Duration};

use anyhow::{Context, bail, ensure};
use sqlx::{
    ConnectOptions,
    postgres::{PgConnectOptions, PgSslMode},
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

/// How long a statement waits for a lock, or a request for a connection.
pub const TIMEOUT: Duration = Duration::from_secs(3);

/// How many prepared statements a connection keeps.
const STATEMENTS: usize = 256;

/// What a PostgreSQL URL may set: libpq's keywords, and then sqlx's own.
const POSTGRES_PARAMETERS: &str = "\
    application_name channel_binding client_encoding connect_timeout dbname fallback_application_name \
    gssdelegation gssencmode gsslib host hostaddr keepalives keepalives_count keepalives_idle \
    keepalives_interval krbsrvname load_balance_hosts options passfile password port require_auth \
    requirepeer service ssl ssl_max_protocol_version ssl_min_protocol_version sslcert sslcertmode \
    sslcompression sslcrl sslcrldir sslkey sslmode sslnegotiation sslpassword sslrootcert sslsni \
    target_session_attrs tcp_user_timeout user \
    ssl-ca ssl-cert ssl-key ssl-mode ssl-root-cert statement-cache-capacity";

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
                Ok(Self::Sqlite(
                    options.statement_cache_capacity(STATEMENTS).disable_statement_logging(),
                ))
            }
            Some("postgres" | "postgresql") => postgres_options(url).map(Self::Postgres),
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

/// Reads the URL as psql does, where sqlx alone would let a mistake turn a check off.
fn postgres_options(url: &str) -> anyhow::Result<PgConnectOptions> {
    // Parsing comes first, so that no part of a mistyped password is named as a parameter.
    let mut options: PgConnectOptions = url.parse().context("bad PostgreSQL URL")?;
    let mut has_root_certificate = env::var_os("PGSSLROOTCERT").is_some();
    let query = url.split_once('?').map_or("", |(_, query)| query);
    for (name, _) in form_urlencoded::parse(query.as_bytes()) {
        let is_known = POSTGRES_PARAMETERS.split(' ').any(|known| known == name);
        ensure!(
            is_known || name.starts_with("options["),
            "the PostgreSQL URL has the unknown parameter {name:?}"
        );
        has_root_certificate |= matches!(&*name, "sslrootcert" | "ssl-root-cert" | "ssl-ca");
    }
    if has_root_certificate && matches!(options.get_ssl_mode(), PgSslMode::Require) {
        options = options.ssl_mode(PgSslMode::VerifyCa);
    }
    let options = options.statement_cache_capacity(STATEMENTS);
    // PgBouncer refuses `extra_float_digits`, which numbers sent in binary do not need.
    Ok(options.application_name("gomoku").extra_float_digits(None).disable_statement_logging())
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
