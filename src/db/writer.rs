//! Commits writes.
//!
//! SQLite has one writer at a time and pays for each commit with a disk flush, so one task commits
//! whatever is waiting as a group. On PostgreSQL each write has a transaction of its own.

use std::{fs, time::Duration};

use sqlx::{
    AssertSqlSafe, Connection as _, PgConnection, SqliteConnection, sqlite::SqliteConnectOptions,
};
use tokio::{
    sync::mpsc,
    time::{MissedTickBehavior, interval},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Connection, Error, Result, pool::Pool, postgres::Postgres, sql, url::TIMEOUT,
    write::QueuedWrite,
};

const QUEUE: usize = 4096;
const MAX_GROUP: usize = 256;
/// SQLite keeps its write-ahead log at about 4 MB, unless a long reader holds up its checkpoints.
const MAX_WAL_BYTES: u64 = 6 << 20;
const WAL_CHECK_INTERVAL: Duration = Duration::from_secs(1);

pub struct Writer {
    target: Target,
    tasks: TaskTracker,
}

enum Target {
    Sqlite { writes: mpsc::Sender<QueuedWrite>, stop: CancellationToken },
    Postgres(Postgres),
}

impl Writer {
    pub fn start(pool: &Pool) -> Self {
        let tasks = TaskTracker::new();
        let target = match pool {
            Pool::Postgres(postgres) => Target::Postgres(postgres.clone()),
            Pool::Sqlite(readers) => {
                // What a statement must be able to undo would otherwise spill into a file.
                let options = readers.options().clone().pragma("temp_store", "MEMORY");
                let (writes, queue) = mpsc::channel(QUEUE);
                let stop = CancellationToken::new();
                tasks.spawn(GroupCommitter { options, connection: None }.run(queue, stop.clone()));
                Target::Sqlite { writes, stop }
            }
        };
        Self { target, tasks }
    }

    /// Sees to it that `write` is finished, unless it is refused here.
    pub fn submit(&self, mut write: QueuedWrite) -> Result<()> {
        match &self.target {
            Target::Sqlite { writes, .. } => writes.try_send(write).map_err(|_| Error::Overloaded),
            Target::Postgres(postgres) => {
                let pool = postgres.clone();
                let task = async move {
                    let borrowed = &mut write;
                    let committed = pool
                        .with_connection(async move |db| commit_alone(db, borrowed).await)
                        .await;
                    write.finish(committed);
                };
                self.tasks.spawn_on(task, &postgres.home);
                Ok(())
            }
        }
    }

    pub async fn close(&self) {
        if let Target::Sqlite { stop, .. } = &self.target {
            stop.cancel();
        }
        self.tasks.close();
        self.tasks.wait().await;
    }
}

async fn commit_alone(connection: &mut PgConnection, write: &mut QueuedWrite) -> Result<()> {
    if write.is_single_statement() {
        return write.apply(&mut Connection::Postgres(connection)).await.map(drop);
    }
    let mut transaction = connection.begin().await?;
    if write.apply(&mut Connection::Postgres(&mut transaction)).await? {
        Ok(transaction.commit().await?)
    } else {
        Ok(transaction.rollback().await?)
    }
}

/// SQLite's one writer.
struct GroupCommitter {
    options: SqliteConnectOptions,
    connection: Option<SqliteConnection>,
}

impl GroupCommitter {
    async fn run(mut self, mut queue: mpsc::Receiver<QueuedWrite>, stop: CancellationToken) {
        let mut group = Vec::new();
        let mut wal_check = interval(WAL_CHECK_INTERVAL);
        wal_check.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let outcome = tokio::select! {
                () = stop.cancelled() => break,
                _ = wal_check.tick() => self.shrink_wal().await,
                1.. = queue.recv_many(&mut group, MAX_GROUP) => self.commit(&mut group).await,
            };
            if outcome.is_err() {
                // Closing rolls back, and a fresh connection notices when the cause has gone.
                self.disconnect().await;
            }
            for write in group.drain(..) {
                write.finish(outcome.clone());
            }
            // A batcher that was waiting for this group can then add its next batch to the next.
            tokio::task::yield_now().await;
        }
        self.disconnect().await;
    }

    async fn commit(&mut self, group: &mut [QueuedWrite]) -> Result<()> {
        let mut db = Connection::Sqlite(self.connect().await?);
        db.execute(sql!("BEGIN IMMEDIATE")).await?;
        // A savepoint copies each page that its write changes, and conflicts are rare.
        if !apply_until_conflict(&mut db, group).await? {
            db.execute(sql!("ROLLBACK; BEGIN IMMEDIATE")).await?;
            apply_with_savepoints(&mut db, group).await?;
        }
        db.execute(sql!("COMMIT")).await.map(drop)
    }

    /// Empties a log that has grown, unless that means waiting for a reader.
    async fn shrink_wal(&mut self) -> Result<()> {
        let wal = format!("{}-wal", self.options.get_filename().display());
        if fs::metadata(wal).is_ok_and(|wal| wal.len() > MAX_WAL_BYTES) {
            let checkpoint = format!(
                "PRAGMA busy_timeout = 10; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = {}",
                TIMEOUT.as_millis()
            );
            sqlx::raw_sql(AssertSqlSafe(checkpoint)).execute(self.connect().await?).await?;
        }
        Ok(())
    }

    async fn connect(&mut self) -> Result<&mut SqliteConnection> {
        Ok(match &mut self.connection {
            Some(connection) => connection,
            none => none.insert(SqliteConnection::connect_with(&self.options).await?),
        })
    }

    async fn disconnect(&mut self) {
        if let Some(connection) = self.connection.take()
            && let Err(error) = connection.close().await
        {
            tracing::warn!(%error, "cannot close the writer's connection");
        }
    }
}

/// Says whether every write is to be kept.
async fn apply_until_conflict(db: &mut Connection<'_>, group: &mut [QueuedWrite]) -> Result<bool> {
    for write in group {
        if !write.apply(db).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

async fn apply_with_savepoints(db: &mut Connection<'_>, group: &mut [QueuedWrite]) -> Result<()> {
    for write in group {
        db.execute(sql!("SAVEPOINT one")).await?;
        let keep = write.apply(db).await?;
        db.execute(sql!(if keep { "RELEASE one" } else { "ROLLBACK TO one; RELEASE one" })).await?;
    }
    Ok(())
}
