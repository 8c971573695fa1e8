//! Games: load one, apply the rules, let the AI think, commit, publish.

mod ai;
mod answer;
mod arranged;
mod arrangement;
mod authority;
mod command;
mod commit;
mod counting;
mod create;
mod deadlines;
pub mod error;
mod game;
mod holder;
mod id;
mod imports;
mod inbox;
mod listing;
mod lists;
mod live;
mod milestone;
mod reply;
pub mod routes;
mod seating;
mod start;
mod store;
#[cfg(test)]
mod tests;
mod together;
mod upkeep;
pub mod wire;

use std::{io, sync::Arc, time::Duration};

pub use ai::{Ai, on_thread_time};
pub use answer::{Answer, Effect};
pub use arrangement::Arrangement;
pub use commit::Request;
pub use create::{NewGame, SeatSpec};
pub use error::{Error, Result};
pub use game::{Game, MAX_CHALLENGES, MAX_OFFERS, MAX_WAIT, Status};
pub use holder::Holder;
pub use id::{GameId, TournamentId};
pub use imports::{ArchiveEntry, Source};
use inbox::Notice;
pub use listing::GameFilter;
use lists::Lists;
pub use lists::{PAGE_BYTES, Reader, RenderedPage};
pub use milestone::Milestone;
use reply::ReplyQueues;
pub use start::StartPosition;
use store::Store;
pub use store::{RECEIPT_LIFETIME, Snapshot, View};

use crate::{
    clock::Clock,
    db::{self, Database},
    events::{Mailboxes, Streams, Topics},
    jobs::{Backlog, Job, Queue, periodically},
    players::{PlayerId, Players},
    stats::Stats,
};

const DEADLINE_POLL: Duration = Duration::from_millis(100);
const RECEIPT_POLL: Duration = Duration::from_mins(1);

/// Holds no game: those are in the database, so any replica can take any request.
#[derive(Clone)]
pub struct Games {
    store: Store,
    players: Players,
    stats: Stats,
    ai: Arc<Ai>,
    replies: ReplyQueues,
    tournament_reports: Queue,
    lists: Lists,
    streams: Streams,
    topics: Topics<Arc<Snapshot>>,
    mailboxes: Mailboxes<PlayerId, Notice>,
    clock: Clock,
    rated_idle: Duration,
}

/// What the games stand on.
pub struct Parts {
    pub db: Database,
    pub players: Players,
    pub stats: Stats,
    pub ai: Ai,
    pub streams: Streams,
    pub clock: Clock,
    /// How long a turn of a rated game may last, where nothing else limits it.
    pub rated_idle: Duration,
    /// Gets a job for each [`Milestone`], if anything wants them.
    pub outbox: Option<Queue>,
}

impl Games {
    pub fn start(parts: Parts) -> io::Result<Self> {
        let Parts { db, players, stats, ai, streams, clock, rated_idle, outbox } = parts;
        Ok(Self {
            replies: ReplyQueues::new(&db, &clock),
            tournament_reports: Queue::new("tournament_game", db.clone(), clock.clone()),
            lists: Lists::start(ai.threads())?,
            store: Store::new(db, rated_idle, outbox),
            players,
            stats,
            ai: Arc::new(ai),
            topics: Topics::new(streams.clone()),
            streams,
            mailboxes: Mailboxes::new(),
            clock,
            rated_idle,
        })
    }

    pub const fn rated_idle(&self) -> Duration {
        self.rated_idle
    }

    /// What happens without a request. It never ends.
    pub async fn run_background(&self) {
        tokio::join!(
            periodically("end overdue games", DEADLINE_POLL, || self.end_overdue_games()),
            periodically("forget old receipts", RECEIPT_POLL, || self.forget_receipts()),
            self.relay_changes(),
            self.run_reply_jobs(),
        );
    }

    /// What one of the outbox's jobs tells of, and the game as it then was.
    pub async fn milestone(&self, job: &Job) -> Result<(Milestone, Arc<Snapshot>)> {
        self.store.milestone(job).await
    }

    /// The estimated length of the searches that are running or waiting.
    pub fn ai_backlog(&self) -> Duration {
        self.ai.backlog()
    }

    /// Checks that games can be read and written.
    pub async fn check_storage(&self) -> db::Result<()> {
        self.store.check_reading().await?;
        self.forget_receipts().await.map(drop)
    }

    async fn forget_receipts(&self) -> db::Result<Backlog> {
        let forgotten = self.store.forget_receipts(self.clock.now()).await?;
        Ok(Backlog::after(forgotten))
    }
}
