//! Hears of changes that other replicas commit.

use std::time::Duration;

use sqlx::{PgPool, postgres::PgListener};
use tokio::time::{sleep, timeout};

use super::{Pool, Store, location::PATIENCE};
use crate::model::GameId;

/// As named by the `announce` trigger.
const CHANNEL: &str = "gomoku_games";
/// How long a link may be silent before it is tested.
const SILENCE: Duration = Duration::from_secs(10);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

pub enum Notice {
    /// A game has reached this version.
    Changed(GameId, i64),
    /// The link is new, so any game may have changed unheard.
    Reconnected,
}

impl Store {
    /// Calls `notify` for as long as it is polled. SQLite has no replicas, so there it ends at once.
    pub async fn listen(&self, notify: impl Fn(Notice)) {
        let Pool::Postgres(postgres) = &self.pool else { return };
        loop {
            if let Err(error) = listen_until_lost(&postgres.pool, &notify).await {
                tracing::warn!(%error, "lost the database's notifications");
            }
            sleep(RECONNECT_PAUSE).await;
        }
    }
}

async fn listen_until_lost(pool: &PgPool, notify: &impl Fn(Notice)) -> anyhow::Result<()> {
    let mut listener = PgListener::connect_with(pool).await?;
    listener.eager_reconnect(false);
    listener.listen(CHANNEL).await?;
    notify(Notice::Reconnected);
    loop {
        let Ok(received) = timeout(SILENCE, listener.try_recv()).await else {
            timeout(PATIENCE, sqlx::raw_sql("SELECT 1").execute(&mut listener)).await??;
            continue;
        };
        let Some(notification) = received? else { anyhow::bail!("the connection closed") };
        if let Some((id, version)) = notification.payload().split_once(' ') {
            notify(Notice::Changed(id.parse()?, version.parse()?));
        }
    }
}
