use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    ops::Deref,
    process::{Child, Command, ExitStatus, Stdio},
};

use rustix::process::{Pid, Signal, kill_process};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::{Client, Database, eventually};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gomoku");

/// A running service. It acts as a client with no token, and is killed when dropped.
pub struct Server {
    pub database: Database,
    process: Child,
    client: Client,
}

impl Server {
    pub async fn start() -> Self {
        Self::with_flags(&[]).await
    }

    pub async fn with_flags(flags: &[&str]) -> Self {
        Self::on(&Database::new().await, flags)
    }

    pub fn on(database: &Database, flags: &[&str]) -> Self {
        Self::spawn(database, database.command(BINARY).args(flags))
    }

    /// Starts the binary after a line of shell, which can set limits for it.
    pub fn after_shell(database: &Database, line: &str) -> Self {
        Self::spawn(
            database,
            database.command("sh").args(["-c", &format!("{line}; exec \"$0\""), BINARY]),
        )
    }

    fn spawn(database: &Database, command: &mut Command) -> Self {
        let log = File::options().create(true).append(true).open(database.file("log")).unwrap();
        let mut process = command
            .env("GOMOKU_RATE_LIMIT", "0")
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let client = Client::new(line.split_whitespace().last().unwrap_or_default());
        let server = Self { database: database.clone(), process, client };
        assert!(line.contains("http://"), "the service did not start: {}", server.log());
        server
    }

    pub fn pid(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.database.file("log")).unwrap()
    }

    /// Sends SIGKILL.
    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }

    /// Kills the service and starts it again on the same data, at a new address.
    pub fn restart(&mut self) {
        self.kill();
        *self = Self::on(&self.database, &[]);
    }

    /// Sends SIGTERM.
    pub fn terminate(&self) {
        kill_process(self.pid(), Signal::TERM).unwrap();
    }

    pub async fn exit_status(&mut self) -> ExitStatus {
        eventually("the service exits", async || self.process.try_wait().unwrap().is_some()).await;
        self.process.wait().unwrap()
    }

    /// Opens a connection and sends these bytes, for what a well-behaved client would not do.
    pub async fn raw(&self, request: &str) -> TcpStream {
        let mut socket = TcpStream::connect(self.base.trim_start_matches("http://")).await.unwrap();
        socket.write_all(request.as_bytes()).await.unwrap();
        socket
    }

    pub async fn await_jobs(&self) {
        eventually("the jobs are done", async || self.database.contents().await["jobs"].is_empty())
            .await;
    }

    pub async fn metric(&self, name: &str) -> f64 {
        let page = self.get("/metrics").await.text;
        page.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
