use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};
use tempfile::TempDir;

/// The binary with its default settings, logging included, apart from the rate limit.
pub struct Service {
    pub address: SocketAddr,
    pub database_url: String,
    process: Child,
    _folder: TempDir,
}

impl Service {
    pub fn start(database_url: Option<String>) -> Result<Self> {
        // The system's temporary folder may be in memory, where a flush costs nothing.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        let database_url = database_url
            .unwrap_or_else(|| format!("sqlite://{}/gomoku.db", folder.path().display()));
        let mut process = Command::new(env!("CARGO_BIN_EXE_gomoku"))
            .args(["--bind", "127.0.0.1:0", "--rate-limit", "0", "--database-url", &database_url])
            .stdout(Stdio::piped())
            .stderr(File::create(folder.path().join("log"))?)
            .spawn()?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no output")?).read_line(&mut line)?;
        let Some((_, address)) = line.trim().split_once("http://") else {
            anyhow::bail!(
                "the service did not start: {}",
                fs::read_to_string(folder.path().join("log"))?
            );
        };
        Ok(Self { address: address.parse()?, database_url, process, _folder: folder })
    }

    /// One of Linux's figures for the process, in bytes.
    pub fn memory(&self, figure: &str) -> Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let line = status.lines().find(|line| line.starts_with(figure));
        Ok(line
            .and_then(|line| line.split_whitespace().nth(1))
            .context("no such figure")?
            .parse::<f64>()?
            * 1024.0)
    }
}

impl Drop for Service {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
