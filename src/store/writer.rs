//! Commits writes.
//!
//! SQLite has one writer at a time and pays for each commit with a disk flush, so one task commits
//! whatever is waiting as a group. PostgreSQL groups its flushes itself.

use sqlx::{Connection as _, PgConnection, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio::sync::{mpsc, oneshot};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Pool, Result, StoreError, Write,
    pool::{Postgres, on_postgres},
    sql::{Connection, sql},
};

const QUEUE: usize = 4096;
const MAX_GROUP: usize = 256;

type Job = (Write, oneshot::Sender<Result<bool>>);

pub enum Writer {
    Grouped { jobs: mpsc::Sender<Job>, stop: CancellationToken, task: TaskTracker },
    Pooled(Postgres),
}

impl Writer {
    pub fn start(pool: &Pool) -> Self {
        let options = match pool {
            Pool::Postgres(pool) => return Self::Pooled(pool.clone()),
            Pool::Sqlite(pool) => {
                pool.connect_options().as_ref().clone().pragma("query_only", "OFF")
            }
        };
        let (jobs, queue) = mpsc::channel(QUEUE);
        let (stop, task) = (CancellationToken::new(), TaskTracker::new());
        task.spawn(commit_groups(options, queue, stop.clone()));
        task.close();
        Self::Grouped { jobs, stop, task }
    }

    pub async fn write(&self, write: Write) -> Result<bool> {
        match self {
            Self::Grouped { jobs, .. } => {
                let (reply, outcome) = oneshot::channel();
                jobs.try_send((write, reply)).map_err(|_| StoreError::Overloaded)?;
                outcome.await.map_err(|_| sqlx::Error::PoolClosed)?
            }
            Self::Pooled(pool) => {
                on_postgres(pool, async move |db| commit_alone(db, &write).await).await
            }
        }
    }

    pub async fn close(&self) {
        if let Self::Grouped { stop, task, .. } = self {
            stop.cancel();
            task.wait().await;
        }
    }
}

async fn commit_alone(connection: &mut PgConnection, write: &Write) -> Result<bool> {
    if write.is_atomic() {
        return write.apply(&mut Connection::Postgres(connection)).await;
    }
    let mut transaction = connection.begin().await?;
    let applied = write.apply(&mut Connection::Postgres(&mut transaction)).await?;
    if applied {
        transaction.commit().await?;
    } else {
        transaction.rollback().await?;
    }
    Ok(applied)
}

async fn commit_groups(
    options: SqliteConnectOptions,
    mut queue: mpsc::Receiver<Job>,
    stop: CancellationToken,
) {
    let (mut connection, mut group) = (None, Vec::new());
    while let Some(1..) = stop.run_until_cancelled(queue.recv_many(&mut group, MAX_GROUP)).await {
        let outcomes = commit(&mut connection, &options, &group).await;
        if outcomes.is_err() {
            // Closing rolls back, and a fresh connection notices when the cause has gone.
            disconnect(&mut connection).await;
        }
        for (index, (_, reply)) in group.drain(..).enumerate() {
            let _ =
                reply.send(outcomes.as_ref().map(|applied| applied[index]).map_err(Clone::clone));
        }
    }
    disconnect(&mut connection).await;
}

async fn commit(
    connection: &mut Option<SqliteConnection>,
    options: &SqliteConnectOptions,
    group: &[Job],
) -> Result<Vec<bool>> {
    let mut db = Connection::Sqlite(match connection {
        Some(connection) => connection,
        None => connection.insert(SqliteConnection::connect_with(options).await?),
    });
    db.execute(sql!("BEGIN IMMEDIATE")).await?;
    let mut outcomes = Vec::with_capacity(group.len());
    for (write, _) in group {
        if write.is_atomic() {
            outcomes.push(write.apply(&mut db).await?);
            continue;
        }
        db.execute(sql!("SAVEPOINT one")).await?;
        let applied = write.apply(&mut db).await?;
        db.execute(sql!(if applied { "RELEASE one" } else { "ROLLBACK TO one; RELEASE one" }))
            .await?;
        outcomes.push(applied);
    }
    db.execute(sql!("COMMIT")).await?;
    Ok(outcomes)
}

async fn disconnect(connection: &mut Option<SqliteConnection>) {
    if let Some(connection) = connection.take()
        && let Err(error) = connection.close().await
    {
        tracing::warn!(%error, "cannot close the writer's connection");
    }
}
