//! Durable jobs. One is written in the transaction that causes it, and any replica may claim it.
//!
//! A job runs at least once, so its work must be safe to repeat.

use std::{fmt::Display, sync::Arc, time::Duration};

use futures_util::{StreamExt, stream};
use gomoku_rules::Timestamp;
use tokio::{
    sync::Notify,
    time::{sleep, timeout},
};

use super::RETRY_PAUSE;
use crate::{
    clock::Clock,
    db::{self, Connection, Database, Rollback, Sql, sql},
    shares::ClientId,
};

/// How many jobs one client may have in a queue.
pub const MAX_PER_CLIENT: u16 = 256;
/// How far back in the queue each of them puts that client's next.
const TURN_MS: i64 = 2_000;
/// How soon another replica takes over a job whose worker has gone.
const LEASE: Duration = Duration::from_secs(4);
const RENEWAL: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(250);
const MAX_BACKOFF: Duration = Duration::from_mins(10);

#[derive(Clone)]
pub struct Queue {
    name: &'static str,
    db: Database,
    clock: Clock,
    added: Arc<Notify>,
}

/// A job that has yet to be written.
pub struct NewJob {
    queue: &'static str,
    payload: String,
    client: ClientId,
    at: Timestamp,
}

/// The client has [`MAX_PER_CLIENT`] jobs waiting.
pub struct TooManyJobs;

pub struct Job {
    pub payload: String,
    pub client: ClientId,
    seq: i64,
    attempts: i64,
}

impl NewJob {
    pub async fn insert<C: From<TooManyJobs>>(
        &self,
        db: &mut Connection<'_>,
    ) -> Result<(), Rollback<C>> {
        let insert = sql!(
            "INSERT INTO jobs (queue, payload, client, run_at, turn)
             SELECT $1, $2, $3, $4, $4 + waiting * $5
             FROM (SELECT count(*) AS waiting FROM jobs WHERE client = $3 AND queue = $1) AS own
             WHERE waiting < $6",
            self.queue,
            self.payload.as_str(),
            self.client.0,
            self.at.millis(),
            TURN_MS,
            i64::from(MAX_PER_CLIENT),
        );
        if db.execute(insert).await? == 1 {
            Ok(())
        } else {
            Err(Rollback::Conflict(TooManyJobs.into()))
        }
    }

    /// Writes it in place of any other that its client has in the queue.
    pub async fn replace(&self, db: &mut Connection<'_>) -> db::Result<()> {
        db.execute(sql!(
            "DELETE FROM jobs WHERE client = $1 AND queue = $2",
            self.client.0,
            self.queue
        ))
        .await?;
        Self::insert_all(db, std::slice::from_ref(self)).await
    }

    /// Writes jobs that no client's share limits. They run in the order of their making.
    pub async fn insert_all(db: &mut Connection<'_>, jobs: &[Self]) -> db::Result<()> {
        if jobs.is_empty() {
            return Ok(());
        }
        let mut insert = sql!("INSERT INTO jobs (queue, payload, client, run_at, turn) ");
        insert.values(jobs.iter().map(|job| {
            let at = job.at.millis();
            [
                job.queue.into(),
                job.payload.as_str().into(),
                job.client.0.into(),
                at.into(),
                at.into(),
            ]
        }));
        db.execute(insert).await.map(drop)
    }
}

impl Queue {
    pub fn new(name: &'static str, db: Database, clock: Clock) -> Self {
        Self { name, db, clock, added: Arc::default() }
    }

    pub fn job(&self, client: ClientId, payload: String) -> NewJob {
        NewJob { queue: self.name, payload, client, at: self.clock.now() }
    }

    /// Says that a job has been committed, so that it need not wait for the next poll.
    pub fn wake(&self) {
        self.added.notify_one();
    }

    /// Drops some of the oldest jobs if there are more than `max`, and says how many.
    pub async fn trim(&self, max: i64) -> db::Result<u64> {
        let newest_excess = sql!(
            "SELECT turn FROM jobs WHERE queue = $1 ORDER BY turn DESC LIMIT 1 OFFSET $2",
            self.name,
            max
        );
        let Some(row) = self.db.fetch_optional(newest_excess).await? else { return Ok(0) };
        let batch = sql!(
            "DELETE FROM jobs WHERE seq IN (SELECT seq FROM jobs WHERE queue = $1 AND turn <= $2 LIMIT 500)",
            self.name,
            row.get::<i64>("turn")?,
        );
        self.db.execute(batch).await
    }

    /// Does up to `concurrency` jobs at a time, and never ends. One that fails is tried again later.
    pub async fn run<E: Display>(
        &self,
        concurrency: usize,
        work: impl AsyncFn(&Job) -> Result<(), E>,
    ) {
        let jobs = stream::repeat(()).then(|()| self.next_job());
        let run = async |job| {
            if let Err(error) = self.attempt(&job, work(&job)).await {
                tracing::warn!(%error, queue = self.name, "cannot record how a job went");
            }
        };
        jobs.for_each_concurrent(concurrency, &run).await;
    }

    async fn next_job(&self) -> Job {
        loop {
            match self.claim().await {
                Ok(Some(job)) => return job,
                Ok(None) => drop(timeout(POLL, self.added.notified()).await),
                Err(error) => {
                    tracing::warn!(%error, queue = self.name, "cannot claim a job");
                    sleep(RETRY_PAUSE).await;
                }
            }
        }
    }

    async fn claim(&self) -> db::Result<Option<Job>> {
        loop {
            let now = self.clock.now();
            let select = sql!(
                "SELECT seq, payload, client, attempts FROM jobs WHERE queue = $1 AND run_at <= $2 ORDER BY turn LIMIT 1",
                self.name,
                now.millis(),
            );
            let Some(row) = self.db.fetch_optional(select).await? else { return Ok(None) };
            let job = Job {
                payload: row.get("payload")?,
                client: ClientId(row.get("client")?),
                seq: row.get("seq")?,
                attempts: row.get::<i64>("attempts")? + 1,
            };
            let take = sql!(
                "UPDATE jobs SET run_at = $3, attempts = $2 WHERE seq = $1 AND attempts = $2 - 1",
                job.seq,
                job.attempts,
                (now + LEASE).millis(),
            );
            if self.db.execute(take).await? == 1 {
                return Ok(Some(job));
            }
        }
    }

    async fn attempt<E: Display>(
        &self,
        job: &Job,
        work: impl Future<Output = Result<(), E>>,
    ) -> db::Result<()> {
        let keep_the_lease = async {
            loop {
                sleep(RENEWAL).await;
                // If it lapses, the worst is that the job is done twice.
                let _ = self.db.execute(self.postpone(job, LEASE)).await;
            }
        };
        let outcome = tokio::select! {
            outcome = work => outcome,
            () = keep_the_lease => unreachable!("it never ends"),
        };
        let record = match outcome {
            Ok(()) => sql!("DELETE FROM jobs WHERE seq = $1", job.seq),
            Err(error) => {
                tracing::warn!(%error, queue = self.name, job = job.seq, "a job failed, and will be tried again");
                self.postpone(job, backoff(job.attempts))
            }
        };
        self.db.execute(record).await.map(drop)
    }

    fn postpone(&self, job: &Job, delay: Duration) -> Sql {
        let run_at = self.clock.now() + delay;
        sql!(
            "UPDATE jobs SET run_at = $3, turn = $3 WHERE seq = $1 AND attempts = $2",
            job.seq,
            job.attempts,
            run_at.millis()
        )
    }
}

fn backoff(attempts: i64) -> Duration {
    (POLL * (1 << attempts.clamp(0, 16))).min(MAX_BACKOFF)
}

#[cfg(test)]
#[allow(clippy::unwrap_used)]
mod tests {
    use super::*;
    use crate::db::Write;

    impl Write for NewJob {
        type Output = ();
        type Conflict = TooManyJobs;

        async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<TooManyJobs>> {
            self.insert(db).await
        }
    }

    async fn add(queue: &Queue, client: i64, payload: &str) -> bool {
        queue.db.write(queue.job(ClientId(client), payload.into())).await.unwrap().is_ok()
    }

    #[tokio::test]
    async fn a_job_comes_back_after_its_lease_and_after_a_failure_until_it_is_done() {
        let (db, _folder) = Database::temporary().await;
        let (clock, advance) = Clock::manual();
        let queue = Queue::new("test", db, clock);
        add(&queue, 1, "work").await;

        queue.claim().await.unwrap().unwrap();
        assert!(queue.claim().await.unwrap().is_none());
        advance(LEASE);
        let second = queue.claim().await.unwrap().unwrap();
        queue.attempt(&second, async { Err("broken") }).await.unwrap();
        assert!(queue.claim().await.unwrap().is_none());
        advance(Duration::from_secs(1));
        let third = queue.claim().await.unwrap().unwrap();
        queue.attempt(&third, async { Ok::<_, &str>(()) }).await.unwrap();
        advance(MAX_BACKOFF);
        assert!(queue.claim().await.unwrap().is_none());
    }

    #[tokio::test]
    async fn trimming_keeps_the_newest() {
        let (db, _folder) = Database::temporary().await;
        let (clock, advance) = Clock::manual();
        let queue = Queue::new("test", db, clock);
        for client in 0..5 {
            add(&queue, client, &client.to_string()).await;
            advance(Duration::from_millis(1));
        }
        assert_eq!((queue.trim(2).await.unwrap(), queue.trim(2).await.unwrap()), (3, 0));
        assert_eq!(queue.claim().await.unwrap().unwrap().payload, "3");
    }

    #[tokio::test]
    async fn a_client_with_many_jobs_is_passed_and_then_refused() {
        let (db, _folder) = Database::temporary().await;
        let (clock, advance) = Clock::manual();
        let queue = Queue::new("test", db, clock);
        for _ in 0..MAX_PER_CLIENT {
            assert!(add(&queue, 1, "heavy").await);
        }
        assert!(!add(&queue, 1, "heavy").await);
        advance(Duration::from_millis(1));
        assert!(add(&queue, 2, "light").await);
        for expected in ["heavy", "light", "heavy"] {
            assert_eq!(queue.claim().await.unwrap().unwrap().payload, expected);
        }
    }
}
