//! Hears of changes that other replicas commit.

use std::time::Duration;

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::time::{sleep, timeout};

use super::{Database, pool::Pool, url::TIMEOUT};

/// How long a link may be silent before it is tested.
const SILENCE: Duration = Duration::from_secs(10);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
pub enum Notification<'a> {
    Payload(&'a str),
    /// The link is new, so anything may have changed unheard.
    Reconnected,
}

impl Database {
    /// Calls `notify` for as long as it is polled. SQLite has no replicas, so there it ends at once.
    pub async fn listen(&self, channel: &str, notify: impl Fn(Notification<'_>)) {
        let Pool::Postgres(postgres) = &self.pool else { return };
        loop {
            if let Err(error) = listen_until_lost(postgres.options(), channel, &notify).await {
                tracing::warn!(%error, "lost the database's notifications");
            }
            sleep(RECONNECT_PAUSE).await;
        }
    }
}

async fn listen_until_lost(
    options: &PgConnectOptions,
    channel: &str,
    notify: &impl Fn(Notification<'_>),
) -> anyhow::Result<()> {
    // A dropped listener waits to say goodbye, on a silent link until TCP gives up. With a pool of
    // its own, it keeps no connection from anyone else.
    let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(TIMEOUT);
    let mut listener = PgListener::connect_with(&pool.connect_lazy_with(options.clone())).await?;
    listener.eager_reconnect(false);
    timeout(TIMEOUT, listener.listen(channel)).await??;
    notify(Notification::Reconnected);
    loop {
        let Ok(received) = timeout(SILENCE, listener.try_recv()).await else {
            timeout(TIMEOUT, sqlx::raw_sql("SELECT 1").execute(&mut listener)).await??;
            continue;
        };
        let Some(notification) = received? else { anyhow::bail!("the connection closed") };
        notify(Notification::Payload(notification.payload()));
    }
}
