//! Posts to the receiver, on threads of its own.

use std::{io, str::FromStr, sync::Arc, time::Duration};

use anyhow::ensure;
use gomoku_rules::Timestamp;
use ureq::{Agent, http::Uri, tls::TlsConfig};

use super::Secret;
use crate::shares::{
    ClientId,
    workers::{Options, WorkerPool},
};

const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct ReceiverUrl(Uri);

#[derive(Clone)]
pub struct Receiver {
    url: ReceiverUrl,
    secret: Secret,
    agent: Agent,
    threads: Arc<WorkerPool<()>>,
}

pub struct Message {
    /// The same at each attempt.
    pub id: String,
    pub body: String,
}

impl FromStr for ReceiverUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse::<Uri>() {
            Ok(url) if matches!(url.scheme_str(), Some("http" | "https")) => Ok(Self(url)),
            _ => Err("expected an address such as https://example.com/hooks/gomoku"),
        }
    }
}

impl Receiver {
    pub fn start(url: ReceiverUrl, secret: Secret, threads: u16) -> io::Result<Self> {
        #[expect(
            deprecated,
            reason = "sqlx has ring built already, and another library would slow the first build"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(
                TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build(),
            )
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false)
            .proxy(None)
            .user_agent(concat!("gomoku/", env!("CARGO_PKG_VERSION")));
        let threads = WorkerPool::start(&Options::new("webhooks", threads, 1))?;
        Ok(Self { url, secret, agent: config.build().into(), threads })
    }

    /// It succeeds on any 2xx answer.
    pub async fn post(&self, Message { id, body }: Message, now: Timestamp) -> anyhow::Result<()> {
        let seconds = now.millis() / 1000;
        let request = self
            .agent
            .post(&self.url.0)
            .content_type("application/json")
            .header("webhook-signature", self.secret.sign(&id, seconds, &body))
            .header("webhook-timestamp", seconds)
            .header("webhook-id", id);
        let send = move |(): &mut ()| request.send(body).map(|answer| answer.status());
        let status = self.threads.run_promised(ClientId(0), Duration::ZERO, send).await??;
        ensure!(status.is_success(), "the webhooks' receiver answered {status}");
        Ok(())
    }
}
