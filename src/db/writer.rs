//! Commits writes.
//!
//! SQLite has one writer at a time and pays for each commit with a disk flush, so one task commits
//! whatever is waiting as a group. PostgreSQL groups its flushes itself.

use sqlx::{Connection as _, PgConnection, SqliteConnection, sqlite::SqliteConnectOptions};
use tokio::sync::mpsc;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    Error, Result,
    pool::{Pool, Postgres, on_postgres},
    sql::{Connection, sql},
    write::QueuedWrite,
};

const QUEUE: usize = 4096;
const MAX_GROUP: usize = 256;

pub enum Writer {
    Grouped { writes: mpsc::Sender<QueuedWrite>, stop: CancellationToken, task: TaskTracker },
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
        let (writes, queue) = mpsc::channel(QUEUE);
        let (stop, task) = (CancellationToken::new(), TaskTracker::new());
        task.spawn(commit_groups(options, queue, stop.clone()));
        task.close();
        Self::Grouped { writes, stop, task }
    }

    /// Sees to it that `write` is finished, unless it is refused here.
    pub async fn submit(&self, mut write: QueuedWrite) -> Result<()> {
        match self {
            Self::Grouped { writes, .. } => writes.try_send(write).map_err(|_| Error::Overloaded),
            Self::Pooled(pool) => {
                let borrowed = &mut write;
                let committed =
                    on_postgres(pool, async move |db| commit_alone(db, borrowed).await).await;
                write.finish(committed);
                Ok(())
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

async fn commit_alone(connection: &mut PgConnection, write: &mut QueuedWrite) -> Result<()> {
    if write.is_single_statement() {
        return write.apply(&mut Connection::Postgres(connection)).await.map(drop);
    }
    let mut transaction = connection.begin().await?;
    let applied = write.apply(&mut Connection::Postgres(&mut transaction)).await?;
    if applied {
        transaction.commit().await?;
    } else {
        transaction.rollback().await?;
    }
    Ok(())
}

async fn commit_groups(
    options: SqliteConnectOptions,
    mut queue: mpsc::Receiver<QueuedWrite>,
    stop: CancellationToken,
) {
    let (mut connection, mut group) = (None, Vec::new());
    while let Some(1..) = stop.run_until_cancelled(queue.recv_many(&mut group, MAX_GROUP)).await {
        let committed = commit(&mut connection, &options, &mut group).await;
        if committed.is_err() {
            // Closing rolls back, and a fresh connection notices when the cause has gone.
            disconnect(&mut connection).await;
        }
        for write in group.drain(..) {
            write.finish(committed.clone());
        }
    }
    disconnect(&mut connection).await;
}

async fn commit(
    connection: &mut Option<SqliteConnection>,
    options: &SqliteConnectOptions,
    group: &mut [QueuedWrite],
) -> Result<()> {
    let mut db = Connection::Sqlite(match connection {
        Some(connection) => connection,
        None => connection.insert(SqliteConnection::connect_with(options).await?),
    });
    db.execute(sql!("BEGIN IMMEDIATE")).await?;
    for write in group {
        if write.is_single_statement() {
            write.apply(&mut db).await?;
            continue;
        }
        db.execute(sql!("SAVEPOINT one")).await?;
        let applied = write.apply(&mut db).await?;
        db.execute(sql!(if applied { "RELEASE one" } else { "ROLLBACK TO one; RELEASE one" }))
            .await?;
    }
    db.execute(sql!("COMMIT")).await?;
    Ok(())
}

async fn disconnect(connection: &mut Option<SqliteConnection>) {
    if let Some(connection) = connection.take()
        && let Err(error) = connection.close().await
    {
        tracing::warn!(%error, "cannot close the writer's connection");
    }
}
