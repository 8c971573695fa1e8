//! The least HTTP client that will do. A heavier one would share the cores with the service, slow
//! `/health` most, and so flatter every ratio.

use std::{io::Write, net::SocketAddr};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

pub struct Connection {
    socket: TcpStream,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        Ok(Self { socket, buffer: Vec::with_capacity(8192) })
    }

    pub async fn get(&mut self, path: &str) -> Result<&[u8]> {
        self.succeed("GET", path, "").await
    }

    pub async fn post(&mut self, path: &str, body: &str) -> Result<&[u8]> {
        self.succeed("POST", path, body).await
    }

    /// Starts a game, and gives its path.
    pub async fn create(&mut self, settings: &Value) -> Result<String> {
        let game: Value =
            serde_json::from_slice(self.post("/games", &settings.to_string()).await?)?;
        Ok(format!("/games/{}", game["id"].as_str().context("no id")?))
    }

    async fn succeed(&mut self, method: &str, path: &str, body: &str) -> Result<&[u8]> {
        let (status, answer) = self.call(method, path, body).await?;
        ensure!(status < 300, "{method} {path}: {}", String::from_utf8_lossy(answer));
        Ok(answer)
    }

    pub async fn call(&mut self, method: &str, path: &str, body: &str) -> Result<(u16, &[u8])> {
        self.send(method, path, body).await?;
        loop {
            self.receive().await?;
            let mut headers = [httparse::EMPTY_HEADER; 24];
            let mut response = httparse::Response::new(&mut headers);
            let httparse::Status::Complete(head) = response.parse(&self.buffer)? else { continue };
            let length = response.headers.iter().find(|header| header.name == "content-length");
            let length: usize = str::from_utf8(length.context("no length")?.value)?.parse()?;
            let status = response.code.context("no status")?;
            if self.buffer.len() >= head + length {
                return Ok((status, &self.buffer[head..]));
            }
        }
    }

    pub async fn send(&mut self, method: &str, path: &str, body: &str) -> Result<()> {
        self.buffer.clear();
        write!(
            self.buffer,
            "{method} {path} HTTP/1.1\r\nhost: bench\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        )?;
        self.socket.write_all(&self.buffer).await?;
        self.buffer.clear();
        Ok(())
    }

    /// Reads an event stream up to the end of the event with this version.
    pub async fn await_event(&mut self, version: usize) -> Result<()> {
        let id = format!("id: {version}\n");
        while !(self.buffer.ends_with(b"\n\n\r\n") && str::from_utf8(&self.buffer)?.contains(&id)) {
            self.receive().await?;
        }
        self.buffer.clear();
        Ok(())
    }

    async fn receive(&mut self) -> Result<()> {
        ensure!(self.socket.read_buf(&mut self.buffer).await? > 0, "the service hung up");
        Ok(())
    }
}
