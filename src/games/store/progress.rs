//! Commits the ordinary moves of many games in one statement, and their receipts in another.

use std::{collections::HashSet, convert::Infallible, sync::Arc};

use gomoku_rules::Timestamp;

use super::{Change, Revision, outbox, receipts, undone};
use crate::{
    db::{self, Connection, Database, Rollback, Sql, Value, Write, sql},
    games::GameId,
    jobs::NewJob,
};

/// Each size of batch is a prepared statement of its own.
pub const MAX_BATCH: usize = 64;

/// Says of each change whether it was committed. One that was not may yet be, by itself.
pub async fn commit(db: Database, changes: Vec<Arc<Change>>) -> db::Result<Vec<bool>> {
    let Ok(committed) = db.write(Batch(changes)).await?;
    Ok(committed)
}

struct Batch(Vec<Arc<Change>>);

impl Write for Batch {
    type Output = Vec<bool>;
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<Vec<bool>, Rollback<Infallible>> {
        let mut games = HashSet::new();
        let firsts = self.revisions().filter(|(_, revision)| games.insert(revision.new.id));
        let update = update(db, firsts.map(|(change, revision)| row(change, revision)));
        let mut updated = HashSet::<GameId>::new();
        for row in db.fetch(update).await? {
            updated.insert(row.parse("id")?);
        }
        // Of two changes to one game, only the first was tried.
        let committed: Vec<_> =
            self.revisions().map(|(_, revision)| updated.remove(&revision.new.id)).collect();

        let kept = || {
            self.revisions()
                .zip(&committed)
                .filter_map(|(change, &committed)| committed.then_some(change))
        };
        let revisions = kept().map(|(_, revision)| revision).collect();
        let receipts = kept().filter_map(|(change, _)| change.receipt.as_ref()).collect();
        let milestones: Vec<_> = kept()
            .flat_map(|(change, Revision { old, new })| {
                outbox::jobs(change.outbox.as_ref(), Some(old), new)
            })
            .collect();
        NewJob::insert_all(db, &milestones).await?;
        undone::insert(db, revisions).await?;
        receipts::insert_new(db, receipts).await?;
        Ok(committed)
    }

    fn is_single_statement(&self) -> bool {
        self.revisions().all(|(change, revision)| {
            change.receipt.is_none() && change.outbox.is_none() && !revision.undoes_a_step()
        })
    }
}

impl Batch {
    fn revisions(&self) -> impl Iterator<Item = (&Change, &Revision)> {
        self.0
            .iter()
            .map(|change| (&**change, change.as_progress().expect("only progress is batched")))
    }
}

fn row(change: &Change, Revision { old, new }: &Revision) -> [Value; 6] {
    [
        old.id.to_string().into(),
        old.version.into(),
        new.version.into(),
        new.deadline().map(Timestamp::millis).into(),
        new.document.as_str().into(),
        change.receipt.as_ref().map(receipts::Receipt::stored_key).into(),
    ]
}

/// Leaves out a game that has a newer version, and a request that has a receipt.
fn update(db: &Connection<'_>, rows: impl Iterator<Item = [Value; 6]>) -> Sql {
    let mut update = sql!(
        "WITH batch (game, old_version, new_version, new_deadline, new_document, receipt) AS ("
    );
    update.values(rows).push(match db {
        Connection::Sqlite(_) => {
            ") UPDATE games SET version = new_version, deadline = new_deadline, document = new_document
             FROM batch WHERE id = game AND version = old_version
                 AND NOT EXISTS (SELECT 1 FROM receipts WHERE key = receipt)
             RETURNING id"
        }
        // It leaves out a locked game too, so it neither deadlocks nor keeps all the others waiting.
        Connection::Postgres(_) => {
            "), free AS (
                 SELECT games.ctid AS address, batch.* FROM batch JOIN games ON id = game AND version = old_version
                 WHERE NOT EXISTS (SELECT 1 FROM receipts WHERE key = receipt)
                 FOR NO KEY UPDATE OF games SKIP LOCKED)
             UPDATE games SET version = new_version, deadline = new_deadline, document = new_document
             FROM free WHERE games.ctid = address
             RETURNING id"
        }
    });
    update
}
