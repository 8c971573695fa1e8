//! Brings other replicas' changes to the subscribers on this one.

use std::{collections::HashSet, str::FromStr, time::Duration};

use futures_util::future::join_all;
use tokio::{sync::mpsc, time::sleep};

use super::{Event, Topics};
use crate::db::{self, Database, Notification};

const BATCH: usize = 200;
const RETRY_PAUSE: Duration = Duration::from_millis(500);

/// Publishes what `load` gives for each subscribed topic that the database announces on `channel`.
/// An announcement's first two words are the topic and its version. `overhear` is told of each too.
pub async fn relay<E: Event<Topic: FromStr>>(
    db: &Database,
    channel: &'static str,
    topics: &Topics<E>,
    load: impl AsyncFn(E::Topic) -> db::Result<Option<E>>,
    overhear: impl Fn(&Notification),
) {
    let (stale, mut queue) = mpsc::unbounded_channel();
    let listen = db.listen(channel, move |notification| {
        overhear(&notification);
        match notification {
            Notification::Payload(payload) => {
                // What a later release announces in another form is not for this one.
                if let Some((topic, version)) = parse(&payload)
                    && topics.awaits(topic, version)
                {
                    let _ = stale.send(topic);
                }
            }
            Notification::Reconnected => {
                for topic in topics.subscribed() {
                    let _ = stale.send(topic);
                }
            }
        }
    });
    let refresh = async |topic| loop {
        match load(topic).await {
            Ok(Some(event)) => return topics.publish(event),
            Ok(None) => return,
            Err(db::Error::Database(_) | db::Error::Overloaded) => sleep(RETRY_PAUSE).await,
            Err(error) => return tracing::warn!(%error, "cannot relay a change"),
        }
    };
    let refresh_all = async {
        let mut batch = Vec::new();
        while queue.recv_many(&mut batch, BATCH).await > 0 {
            let distinct: HashSet<_> = batch.drain(..).collect();
            join_all(distinct.into_iter().map(&refresh)).await;
        }
    };
    tokio::join!(listen, refresh_all);
}

fn parse<Topic: FromStr>(payload: &str) -> Option<(Topic, i64)> {
    let mut words = payload.split(' ');
    Some((words.next()?.parse().ok()?, words.next()?.parse().ok()?))
}
