//! Posts each milestone of a game to the operator's receiver, at least once.

mod receiver;
mod signature;

use std::{
    io,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

pub use receiver::ReceiverUrl;
use receiver::{Message, Receiver};
use serde::Serialize;
pub use signature::Secret;

use crate::{
    clock::Clock,
    db,
    digest::Digest,
    games::{
        self, Games, Milestone, Snapshot,
        wire::{game::GameView, summary::Summary},
    },
    http::json::Time,
    jobs::{Backlog, Job, Queue, periodically},
};

/// An event that is older than this is dropped, and so are the oldest past this many.
pub const LIFETIME: Duration = Duration::from_hours(24);
pub const MAX_WAITING: i64 = 100_000;
const CONCURRENCY: u16 = 4;
const TRIM: Duration = Duration::from_secs(5);
/// While every post fails, each waits for longer, up to 64 times this. A receiver that is down then
/// gets a few probes and not the whole backlog.
const FAILURE_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub struct Webhooks {
    outbox: Queue,
    games: Games,
    clock: Clock,
    receiver: Receiver,
    failures_in_a_row: Arc<AtomicU32>,
}

#[derive(Serialize)]
struct Event<'a> {
    r#type: &'static str,
    timestamp: Time,
    data: Summary<'a>,
}

impl Webhooks {
    /// `outbox` is the one that `games` writes to.
    pub fn start(
        url: ReceiverUrl,
        secret: Secret,
        outbox: Queue,
        games: Games,
        clock: Clock,
    ) -> io::Result<Self> {
        let receiver = Receiver::start(url, secret, CONCURRENCY)?;
        Ok(Self { outbox, games, clock, receiver, failures_in_a_row: Arc::default() })
    }

    /// It never ends.
    pub async fn run_background(&self) {
        tokio::join!(
            self.outbox.run(CONCURRENCY.into(), async |job| self.deliver(job).await),
            periodically("trim the webhooks' backlog", TRIM, || self.trim()),
        );
    }

    async fn deliver(&self, job: &Job) -> anyhow::Result<()> {
        let (milestone, game) = match self.games.milestone(job).await {
            Err(games::Error::NotFound(_)) => return Ok(()),
            Err(games::Error::Database(error @ db::Error::Unreadable(_))) => {
                tracing::error!(%error, "a webhook is dropped");
                return Ok(());
            }
            milestone => milestone?,
        };
        let now = self.clock.now();
        if now.since(game.updated_at) > LIFETIME {
            tracing::warn!("a webhook is dropped, as it is too old");
            return Ok(());
        }
        let posted = self.receiver.post(message(milestone, &game)?, now).await;
        if posted.is_ok() {
            self.failures_in_a_row.store(0, Relaxed);
        } else {
            let failures = self.failures_in_a_row.fetch_add(1, Relaxed) / u32::from(CONCURRENCY);
            tokio::time::sleep(FAILURE_PAUSE * (1 << failures.min(6))).await;
        }
        posted
    }

    async fn trim(&self) -> db::Result<Backlog> {
        let dropped = self.outbox.trim(MAX_WAITING).await?;
        if dropped == 0 {
            return Ok(Backlog::Empty);
        }
        tracing::warn!(dropped, "webhooks are dropped, as too many are waiting");
        Ok(Backlog::More)
    }
}

fn message(milestone: Milestone, game: &Snapshot) -> serde_json::Result<Message> {
    let name = match milestone {
        Milestone::Challenged => "challenge.created",
        Milestone::Started => "game.started",
        Milestone::Turn => "game.turn",
        Milestone::Ended => "game.finished",
    };
    let event = Event {
        r#type: name,
        timestamp: Time(game.updated_at),
        data: Summary::new(game, GameView::of(game)),
    };
    let id = Digest::of([format!("{} {} {name}", game.id, game.version).as_bytes()]);
    Ok(Message { id: format!("msg_{}", id.short()), body: serde_json::to_string(&event)? })
}
