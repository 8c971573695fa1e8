use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::SocketAddr,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

/// How many lines of its log are shown when the service has failed.
const LAST_WORDS: usize = 5;

/// How to start the binary: with its default settings, logging included, apart from the rate limit.
#[derive(Clone)]
pub struct Installation {
    binary: PathBuf,
    pub database_url: String,
    /// The most writable memory that the process may map, whether or not it is resident.
    cap_mb: Option<u64>,
    folder: Arc<TempDir>,
}

/// A running process, which is killed when dropped.
pub struct Service {
    pub address: SocketAddr,
    pub installation: Installation,
    process: Child,
}

impl Installation {
    pub fn new(binary: PathBuf, database_url: Option<String>, cap_mb: Option<u64>) -> Result<Self> {
        // The system's temporary folder may be in memory, where a flush costs nothing.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let database_url = database_url
            .unwrap_or_else(|| format!("sqlite://{}/gomoku.db", folder.path().display()));
        Ok(Self { binary, database_url, cap_mb, folder: Arc::new(folder) })
    }

    pub fn is_sqlite(&self) -> bool {
        self.database_url.starts_with("sqlite")
    }

    pub fn start(&self) -> Result<Service> {
        let mut command = Command::new("prlimit");
        command.args(self.cap_mb.map(|cap| format!("--data={}", cap * 1_000_000)));
        let log = File::options().create(true).append(true).open(self.folder.path().join("log"))?;
        let mut process = command
            .arg("--core=0")
            .arg(&self.binary)
            .args(["--bind", "127.0.0.1:0", "--rate-limit", "0"])
            .args(["--database-url", &self.database_url])
            // So that a connection can stand for any client, by `X-Forwarded-For`.
            .args(["--trusted-proxy", "127.0.0.1"])
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .context("cannot run prlimit, from util-linux")?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let Some((_, address)) = line.trim().split_once("http://") else {
            bail!("the service did not start:\n{}", self.last_words()?);
        };
        Ok(Service { address: address.parse()?, installation: self.clone(), process })
    }

    fn last_words(&self) -> Result<String> {
        let log = fs::read_to_string(self.folder.path().join("log"))?;
        let lines: Vec<_> = log.lines().collect();
        Ok(lines[lines.len().saturating_sub(LAST_WORDS)..].join("\n"))
    }
}

impl Service {
    /// One of Linux's figures for the process, in bytes.
    pub fn memory(&self, figure: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(figure));
        let kibibytes = line.and_then(|line| line.split_whitespace().nth(1));
        Ok(kibibytes.context("no such figure")?.parse::<f64>()? * 1024.0)
    }

    pub fn ensure_alive(&mut self) -> Result<()> {
        match self.process.try_wait()? {
            Some(status) => {
                bail!("the service died ({status}):\n{}", self.installation.last_words()?)
            }
            None => Ok(()),
        }
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
