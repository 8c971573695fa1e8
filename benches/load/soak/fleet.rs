//! Replicas that come and go, and requests that are repeated until one of them answers.

use std::{
    cell::{Cell, RefCell},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tokio::{
    task::spawn_blocking,
    time::{sleep, timeout},
};

use crate::{
    client::{Connection, fresh_key},
    games::Member,
    service::Service,
};

/// How long anything may take before the service is held to have failed at it.
pub const PATIENCE: Duration = Duration::from_mins(1);
pub const PAUSE: Duration = Duration::from_millis(20);

pub struct Fleet {
    /// Those that are up.
    replicas: RefCell<Vec<Service>>,
    retries: Cell<u64>,
}

pub struct Request<'a> {
    pub by: &'a Member,
    pub method: &'a str,
    pub path: &'a str,
    pub body: String,
    /// Whether to send `Prefer: respond-async`.
    pub hurried: bool,
}

impl Fleet {
    pub const fn new(replicas: Vec<Service>) -> Self {
        Self { replicas: RefCell::new(replicas), retries: Cell::new(0) }
    }

    pub const fn retries(&self) -> u64 {
        self.retries.get()
    }

    /// Sends SIGKILL to any one replica, and starts another.
    pub async fn restart_one(&self) -> Result<()> {
        let count = self.replicas.borrow().len();
        let mut victim = self.replicas.borrow_mut().swap_remove(fastrand::usize(..count));
        victim.ensure_alive()?;
        let installation = victim.installation.clone();
        drop(victim);
        let successor = spawn_blocking(move || installation.start()).await??;
        self.replicas.borrow_mut().push(successor);
        Ok(())
    }

    pub async fn connect(&self) -> Result<Connection> {
        let address = fastrand::choice(self.replicas.borrow().iter()).map(|up| up.address);
        Connection::open(address.context("no replica is up")?).await
    }

    /// Repeats the request under one `Idempotency-Key` until it gets an answer other than 503.
    pub async fn send(&self, request: &Request<'_>) -> Result<(u16, Value)> {
        let key = fresh_key();
        let attempts = async {
            loop {
                match self.attempt(request, &key).await {
                    Ok((503, _)) | Err(_) => self.retries.set(self.retries.get() + 1),
                    Ok(answer) => return answer,
                }
                sleep(PAUSE).await;
            }
        };
        timeout(PATIENCE, attempts).await.with_context(|| format!("{} got no answer", request.path))
    }

    pub async fn get(&self, by: &Member, path: &str) -> Result<Value> {
        let request = Request { by, method: "GET", path, body: String::new(), hurried: false };
        let (status, answer) = self.send(&request).await?;
        ensure!(status == 200, "GET {path}: {answer}");
        Ok(answer)
    }

    /// Every item of a list. `path` ends where a query parameter can be added.
    pub async fn list(&self, by: &Member, path: &str) -> Result<Vec<Value>> {
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(by, &format!("{path}limit=100{cursor}")).await?;
            items.extend_from_slice(page["items"].as_array().context("no items")?);
            let Some(next) = page["next"].as_str() else { return Ok(items) };
            cursor = format!("&cursor={next}");
        }
    }

    async fn attempt(&self, request: &Request<'_>, key: &str) -> Result<(u16, Value)> {
        let mut connection = self.connect().await?;
        connection.set_token(&request.by.token);
        if request.method == "POST" {
            connection.set_header("idempotency-key", key.to_owned());
        }
        if request.hurried {
            connection.set_header("prefer", "respond-async".to_owned());
        }
        let (status, answer) = connection.call(request.method, request.path, &request.body).await?;
        Ok((status, serde_json::from_slice(answer)?))
    }
}
