use std::sync::Arc;

/// Why the database could not do its job. It is cheap to clone, as a whole batch can share one.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Database(Arc<sqlx::Error>),
    #[error("too many requests are waiting for the database")]
    Overloaded,
    #[error("stored data cannot be read: {0}")]
    Unreadable(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn unreadable(cause: impl std::fmt::Display) -> Self {
        Self::Unreadable(cause.to_string())
    }

    pub fn is_unique_violation(&self) -> bool {
        let Self::Database(error) = self else { return false };
        error.as_database_error().is_some_and(sqlx::error::DatabaseError::is_unique_violation)
    }

    /// The cause in words that give away nothing about the installation.
    pub fn summary(&self) -> &'static str {
        let error = match self {
            Self::Database(error) => error.as_database_error(),
            Self::Overloaded => return "the database is overloaded",
            Self::Unreadable(_) => return "stored data is damaged",
        };
        // SQLite's extended result codes and PostgreSQL's SQLSTATEs.
        let code = error.and_then(sqlx::error::DatabaseError::code).unwrap_or_default();
        let primary = code.parse::<u16>().ok().filter(|_| code.len() < 5).map(|code| code % 256);
        match (primary, code.as_ref()) {
            (Some(5 | 6), _) | (_, "55P03" | "40P01") => "the database is locked",
            (_, "57014") => "the database is too slow",
            (_, "53300") => "the database is overloaded; it has no connection to spare",
            (_, "22P05") => "the database's encoding cannot hold this text; it must be UTF8",
            (Some(8), _) | (_, "25006") => "the database is read-only",
            (Some(10 | 13), _) | (_, "53100") => "the database's disk is full or failing",
            (Some(11 | 26), _) | (_, "XX001" | "XX002") => "the database is corrupt",
            // Connection exceptions, and a server that is starting or stopping.
            (_, state)
                if state.is_empty() || state.starts_with("08") || state.starts_with("57") =>
            {
                "the database cannot be reached"
            }
            _ => "the database refused the request; the log has its reason",
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(Arc::new(error))
    }
}
