//! The least HTTP client that will do. A heavier one would share the cores with the service, slow
//! `/health` most, and so flatter every ratio.

use std::{io::Write, net::SocketAddr, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use httparse::Status::Complete;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::sleep,
};

/// How often a read that is refused as busy is tried, and how far apart.
const READ_ATTEMPTS: usize = 2_000;
const READ_PAUSE: Duration = Duration::from_millis(5);

pub struct Connection {
    socket: TcpStream,
    buffer: Vec<u8>,
    /// Sent with every request.
    headers: Vec<(&'static str, String)>,
}

/// An answer's status line and headers.
struct Head {
    status: u16,
    bytes: usize,
    /// `None` if the body comes in chunks.
    body_bytes: Option<usize>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        Ok(Self { socket, buffer: Vec::with_capacity(8192), headers: Vec::new() })
    }

    /// Sets a header of the requests that follow.
    pub fn set_header(&mut self, name: &'static str, value: String) {
        self.headers.retain(|(other, _)| *other != name);
        self.headers.push((name, value));
    }

    pub fn set_token(&mut self, token: &str) {
        self.set_header("authorization", format!("Bearer {token}"));
    }

    /// Waits its turn if the service is busy, which it is when one client holds many long lists.
    pub async fn get(&mut self, path: &str) -> Result<&[u8]> {
        for _ in 0..READ_ATTEMPTS {
            match self.call("GET", path, "").await? {
                (200, _) => return Ok(&self.buffer),
                (503, _) => sleep(READ_PAUSE).await,
                (_, answer) => bail!("GET {path}: {}", String::from_utf8_lossy(answer)),
            }
        }
        bail!("GET {path}: the service stays busy")
    }

    pub async fn get_json(&mut self, path: &str) -> Result<Value> {
        Ok(serde_json::from_slice(self.get(path).await?)?)
    }

    pub async fn post(&mut self, path: &str, body: &str) -> Result<&[u8]> {
        let (status, answer) = self.call("POST", path, body).await?;
        ensure!(status < 300, "POST {path}: {}", String::from_utf8_lossy(answer));
        Ok(answer)
    }

    pub async fn post_json(&mut self, path: &str, body: &Value) -> Result<Value> {
        Ok(serde_json::from_slice(self.post(path, &body.to_string()).await?)?)
    }

    /// Starts a game, and gives its path.
    pub async fn create(&mut self, settings: &Value) -> Result<String> {
        let game = self.post_json("/games", settings).await?;
        Ok(format!("/games/{}", game["id"].as_str().context("no id")?))
    }

    /// Registers a player, and gives their token.
    pub async fn register(&mut self, name: &str) -> Result<String> {
        let account = self.post_json("/players", &json!({"name": name})).await?;
        Ok(account["token"].as_str().context("no token")?.to_owned())
    }

    /// Gives the answer's status and body.
    pub async fn call(&mut self, method: &str, path: &str, body: &str) -> Result<(u16, &[u8])> {
        self.send(method, path, body).await?;
        let head = self.receive_head().await?;
        self.buffer.drain(..head.bytes);
        match head.body_bytes {
            Some(length) => self.receive_up_to(length).await?,
            None => self.receive_chunks().await?,
        }
        Ok((head.status, &self.buffer))
    }

    pub async fn send(&mut self, method: &str, path: &str, body: &str) -> Result<()> {
        self.send_part(method, path, body, body.len()).await
    }

    /// Promises a body of `length` bytes, and sends only `part`.
    pub async fn send_part(
        &mut self,
        method: &str,
        path: &str,
        part: &str,
        length: usize,
    ) -> Result<()> {
        self.buffer.clear();
        write!(self.buffer, "{method} {path} HTTP/1.1\r\nhost: bench\r\n")?;
        for (name, value) in &self.headers {
            write!(self.buffer, "{name}: {value}\r\n")?;
        }
        write!(self.buffer, "content-length: {length}\r\n\r\n{part}")?;
        self.socket.write_all(&self.buffer).await?;
        self.buffer.clear();
        Ok(())
    }

    /// Asks for the events of a game or of `/me`, which `next_fields` then reads.
    pub async fn follow(&mut self, path: &str) -> Result<()> {
        self.send("GET", &format!("{path}/events"), "").await?;
        let head = self.receive_head().await?;
        ensure!(head.status == 200, "a stream got {}", head.status);
        self.buffer.drain(..head.bytes);
        Ok(())
    }

    /// What follows `label` in each event that has arrived, once the last of them is whole.
    pub async fn next_fields(&mut self, label: &str) -> Result<Vec<String>> {
        while !self.buffer.ends_with(b"\n\n\r\n") {
            self.receive().await?;
        }
        let lines = str::from_utf8(&self.buffer)?.lines();
        let fields = lines.filter_map(|line| line.strip_prefix(label)).map(String::from).collect();
        self.buffer.clear();
        Ok(fields)
    }

    /// The versions in a game's events that have arrived.
    pub async fn next_versions(&mut self) -> Result<Vec<u64>> {
        self.next_fields("id: ").await?.iter().map(|id| Ok(id.parse()?)).collect()
    }

    /// Reads an event stream up to the end of the event with this version.
    pub async fn await_event(&mut self, version: u64) -> Result<()> {
        while !self.next_versions().await?.contains(&version) {}
        Ok(())
    }

    async fn receive_head(&mut self) -> Result<Head> {
        loop {
            self.receive().await?;
            let mut headers = [httparse::EMPTY_HEADER; 24];
            let mut response = httparse::Response::new(&mut headers);
            let Complete(bytes) = response.parse(&self.buffer)? else { continue };
            let length = response.headers.iter().find(|header| header.name == "content-length");
            let body_bytes = match length {
                Some(header) => Some(str::from_utf8(header.value)?.parse()?),
                None => (response.code == Some(204)).then_some(0),
            };
            return Ok(Head { status: response.code.context("no status")?, bytes, body_bytes });
        }
    }

    /// Leaves the chunks' data in the buffer, joined.
    async fn receive_chunks(&mut self) -> Result<()> {
        const LINE_END: usize = "\r\n".len();
        let mut joined = 0;
        loop {
            let chunk =
                httparse::parse_chunk_size(&self.buffer[joined..]).ok().context("a bad chunk")?;
            let Complete((size_line, size)) = chunk else {
                self.receive().await?;
                continue;
            };
            self.buffer.drain(joined..joined + size_line);
            joined += usize::try_from(size)?;
            self.receive_up_to(joined + LINE_END).await?;
            self.buffer.drain(joined..joined + LINE_END);
            if size == 0 {
                return Ok(());
            }
        }
    }

    async fn receive_up_to(&mut self, length: usize) -> Result<()> {
        while self.buffer.len() < length {
            self.receive().await?;
        }
        Ok(())
    }

    async fn receive(&mut self) -> Result<()> {
        ensure!(self.socket.read_buf(&mut self.buffer).await? > 0, "the service hung up");
        Ok(())
    }
}

/// A random `Idempotency-Key`, written as a UUID.
pub fn fresh_key() -> String {
    let mut key = format!("{:032x}", fastrand::u128(..));
    for dash in [8, 13, 18, 23] {
        key.insert(dash, '-');
    }
    key
}
