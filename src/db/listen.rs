//! Hears of changes that other replicas commit.
//!
//! All channels share one link, as a commit with a notification wakes every connection that listens.

use std::{collections::HashMap, time::Duration};

use sqlx::postgres::{PgConnectOptions, PgListener, PgPoolOptions};
use tokio::{
    sync::mpsc::{self, UnboundedReceiver, UnboundedSender},
    time::{sleep, timeout},
};

use super::{Database, url::TIMEOUT};

/// How long a link may be silent before it is tested.
const SILENCE: Duration = Duration::from_secs(10);
const RECONNECT_PAUSE: Duration = Duration::from_millis(250);

pub enum Notification {
    Payload(String),
    /// The link is new, so anything may have changed unheard.
    Reconnected,
}

/// A channel, and where its notifications go.
type Subscription = (&'static str, UnboundedSender<Notification>);

/// It connects at the first subscription, and disconnects when its last clone is dropped.
#[derive(Clone)]
pub struct Listener(UnboundedSender<Subscription>);

impl Listener {
    pub fn start(options: PgConnectOptions) -> Self {
        let (subscribe, mut new) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let Some(first) = new.recv().await else { return };
            let mut link = Link { options, new, subscribers: HashMap::from([first]) };
            while let Err(error) = link.listen_until_lost().await {
                tracing::warn!(%error, "lost the database's notifications");
                sleep(RECONNECT_PAUSE).await;
            }
        });
        Self(subscribe)
    }
}

impl Database {
    /// Calls `notify` for as long as it is polled. A channel can have one such caller. SQLite has no
    /// replicas, so there it ends at once.
    pub async fn listen(&self, channel: &'static str, notify: impl Fn(Notification)) {
        let Some(Listener(subscribe)) = &self.listener else { return };
        let (subscriber, mut notifications) = mpsc::unbounded_channel();
        let _ = subscribe.send((channel, subscriber));
        while let Some(notification) = notifications.recv().await {
            notify(notification);
        }
    }
}

struct Link {
    options: PgConnectOptions,
    new: UnboundedReceiver<Subscription>,
    subscribers: HashMap<&'static str, UnboundedSender<Notification>>,
}

impl Link {
    /// It succeeds once nobody can subscribe.
    async fn listen_until_lost(&mut self) -> anyhow::Result<()> {
        // A dropped listener waits to say goodbye, on a silent link until TCP gives up. With a pool of
        // its own, it keeps no connection from anyone else.
        let pool = PgPoolOptions::new().max_connections(1).acquire_timeout(TIMEOUT);
        let mut listener =
            PgListener::connect_with(&pool.connect_lazy_with(self.options.clone())).await?;
        listener.eager_reconnect(false);
        for &channel in self.subscribers.keys() {
            self.open(&mut listener, channel).await?;
        }
        loop {
            tokio::select! {
                subscription = self.new.recv() => {
                    let Some((channel, subscriber)) = subscription else { return Ok(()) };
                    self.subscribers.insert(channel, subscriber);
                    self.open(&mut listener, channel).await?;
                }
                received = timeout(SILENCE, listener.try_recv()) => {
                    let Ok(received) = received else {
                        timeout(TIMEOUT, sqlx::raw_sql("SELECT 1").execute(&mut listener)).await??;
                        continue;
                    };
                    let Some(received) = received? else { anyhow::bail!("the connection closed") };
                    self.send(received.channel(), Notification::Payload(received.payload().to_owned()));
                }
            }
        }
    }

    async fn open(&self, listener: &mut PgListener, channel: &str) -> anyhow::Result<()> {
        timeout(TIMEOUT, listener.listen(channel)).await??;
        self.send(channel, Notification::Reconnected);
        Ok(())
    }

    fn send(&self, channel: &str, notification: Notification) {
        if let Some(subscriber) = self.subscribers.get(channel) {
            let _ = subscriber.send(notification);
        }
    }
}
