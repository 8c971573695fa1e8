//! Hears of changes that other replicas commit.

use std::time::Duration;

use sqlx::{PgPool, postgres::PgListener};
use tokio::time::{sleep, timeout};

use super::{Database, pool::Pool, url::TIMEOUT};

/// How long a link may be silent before it is tested.
const SILENCE: Duration = Duration::from_secs(10);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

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
            if let Err(error) = listen_until_lost(&postgres.pool, channel, &notify).await {
                tracing::warn!(%error, "lost the database's notifications");
            }
            sleep(RECONNECT_PAUSE).await;
        }
    }
}

async fn listen_until_lost(
    pool: &PgPool,
    channel: &str,
    notify: &impl Fn(Notification<'_>),
) -> anyhow::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    listener.listen(channel).await?;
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
