//! Gets the AI's reply to a command: in the same commit, or as a job after it.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{Answer, Effect, Error, Game, Games, Result, ai::Charge};
use crate::{
    clock::Clock,
    db::{self, Database},
    jobs::{Job, NewJob, Queue},
    shares::{ClientId, workers},
};

/// What is kept back from a person's deadline, to commit their move in.
const COMMIT_MARGIN: Duration = Duration::from_secs(1);
/// A person with less time than this is not asked to try again.
const HURRIED: Duration = Duration::from_hours(1);
/// How long a request waits for a reply that is a job, before it is answered without.
const MAX_WAIT: Duration = Duration::from_secs(30);
const WAIT_POLL: Duration = Duration::from_millis(20);
/// A quick reply spends most of its time on the database.
const QUICK_CONCURRENCY: usize = 16;

/// Quick levels have their own, so that they never wait behind deep ones.
#[derive(Clone)]
pub struct ReplyQueues {
    quick: Queue,
    deep: Queue,
}

impl ReplyQueues {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        let queue = |name| Queue::new(name, db.clone(), clock.clone());
        Self { quick: queue("quick_reply"), deep: queue("deep_reply") }
    }

    fn of(&self, game: &Game) -> &Queue {
        if super::ai::is_quick(game) { &self.quick } else { &self.deep }
    }

    pub fn job(&self, client: ClientId, game: &Game) -> NewJob {
        self.of(game).job(client, game.id.to_string())
    }

    pub fn wake(&self, game: &Game) {
        self.of(game).wake();
    }
}

impl Games {
    /// Lets the AI act in `draft`, and says whether it placed a stone. It gives `None`, and leaves
    /// `draft` as it was, if waiting could cost the person the `stored` game on time.
    pub(super) async fn reply_in_time(
        &self,
        client: ClientId,
        stored: &Game,
        draft: &mut Game,
    ) -> Result<Option<bool>> {
        let thinking = self.ai.take_turns(Charge::Now(client), draft);
        let Some(deadline) = stored.deadline() else { return thinking.await.map(Some) };
        let time_left = deadline.since(self.clock.now());
        match timeout(time_left.saturating_sub(COMMIT_MARGIN), thinking).await {
            Ok(Err(Error::Workers(workers::Error::QueueFull))) if time_left < HURRIED => Ok(None),
            Ok(moved) => moved.map(Some),
            Err(_) => Ok(None),
        }
    }

    /// The game once the job has replied to `pending`, for a caller who did not ask to be answered early.
    pub(super) async fn await_reply(&self, pending: Answer) -> Answer {
        let replied = async {
            loop {
                sleep(WAIT_POLL).await;
                // The move is stored, so no failure here may pass for its refusal.
                if let Ok(game) = self.game(pending.game.id).await
                    && game.version > pending.game.version
                {
                    return game;
                }
            }
        };
        let Ok(game) = timeout(MAX_WAIT, replied).await else { return pending };
        let ai_moved =
            game.play.position().moves().len() > pending.game.play.position().moves().len();
        Answer { ai_moved, ..Answer::new(game, Effect::Done) }
    }

    pub(super) async fn run_reply_jobs(&self) {
        let reply = async |job: &Job| self.reply_later(job).await;
        tokio::join!(
            self.replies.quick.run(QUICK_CONCURRENCY, &reply),
            self.replies.deep.run(self.ai.threads().into(), &reply),
        );
    }

    async fn reply_later(&self, job: &Job) -> Result<()> {
        let id = job.payload.parse().map_err(db::Error::unreadable)?;
        let charge = Charge::Promised(job.client);
        match self.amend(id, async |game| self.ai.take_turns(charge, game).await.map(drop)).await {
            Ok(_) | Err(Error::NotFound(_)) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
