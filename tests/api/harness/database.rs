use std::{
    path::PathBuf,
    process::{Command, Output},
    sync::Arc,
};

use sqlx::{AssertSqlSafe, Connection, PgConnection, SqliteConnection};
use tempfile::TempDir;

/// A new, empty database, and a folder for the test's other files.
#[derive(Clone)]
pub struct Database {
    pub url: String,
    folder: Arc<TempDir>,
}

impl Database {
    /// Of the kind that this run tests.
    pub async fn new() -> Self {
        if std::env::var_os("GOMOKU_TEST_POSTGRES").is_some() {
            Self::postgres().await
        } else {
            Self::sqlite()
        }
    }

    pub fn sqlite() -> Self {
        let folder = Arc::new(TempDir::new().unwrap());
        Self { url: format!("sqlite://{}", folder.path().join("gomoku.db").display()), folder }
    }

    pub async fn postgres() -> Self {
        let server =
            std::env::var("GOMOKU_TEST_POSTGRES").expect("GOMOKU_TEST_POSTGRES is not set");
        let name = format!("gomoku_test_{:016x}", fastrand::u64(..));
        let admin = Self { url: server, ..Self::sqlite() };
        admin.run(&format!("CREATE DATABASE {name}")).await;
        let mut url = reqwest::Url::parse(&admin.url).unwrap();
        url.set_path(&name);
        Self { url: url.into(), ..admin }
    }

    pub fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite")
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs SQL behind the service's back.
    pub async fn run(&self, sql: &str) {
        self.try_run(sql).await.unwrap();
    }

    pub async fn try_run(&self, sql: &str) -> sqlx::Result<()> {
        let sql = sqlx::raw_sql(AssertSqlSafe(sql.to_owned()));
        if self.is_sqlite() {
            let mut connection = SqliteConnection::connect(&self.url).await?;
            sql.execute(&mut connection).await?;
            connection.close().await
        } else {
            sql.execute(&mut PgConnection::connect(&self.url).await?).await.map(drop)
        }
    }

    /// The binary, set to use this database and none of the developer's own settings.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for (name, _) in
            std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GOMOKU_"))
        {
            command.env_remove(name);
        }
        command
            .current_dir(self.folder.path())
            .env("DATABASE_URL", &self.url)
            .env("GOMOKU_BIND", "127.0.0.1:0");
        command
    }

    /// Runs a command that should succeed, and gives what it printed.
    pub fn gomoku(&self, args: &[&str]) -> String {
        let Output { status, stdout, stderr } =
            self.command(super::server::BINARY).args(args).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap().trim().to_owned()
    }

    /// Runs a command that should fail, and gives its complaint.
    pub fn complaint(&self, args: &[&str]) -> String {
        let Output { status, stderr, .. } =
            self.command(super::server::BINARY).args(args).output().unwrap();
        assert!(!status.success());
        String::from_utf8(stderr).unwrap()
    }
}
