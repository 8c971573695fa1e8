//! Commits the ordinary moves of many games together.

use std::{collections::HashSet, convert::Infallible, sync::Arc};

use gomoku_rules::Timestamp;

use super::{Change, Receipt, Revision, outbox, receipts, undone};
use crate::{
    db::{self, Connection, Database, Dialect, Rollback, Sql, Value, Write, sql},
    games::GameId,
    jobs::NewJob,
};

/// On SQLite, each size of batch is a prepared statement of its own.
pub const MAX_BATCH: usize = 64;

/// Says of each change whether it was committed. One that was not may yet be, by itself.
pub async fn commit(db: Database, changes: Vec<Arc<Change>>) -> db::Result<Vec<bool>> {
    let Ok(committed) = db.write(Batch { changes, dialect: db.dialect() }).await?;
    Ok(committed)
}

struct Batch {
    changes: Vec<Arc<Change>>,
    dialect: Dialect,
}

impl Write for Batch {
    type Output = Vec<bool>;
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<Vec<bool>, Rollback<Infallible>> {
        let mut games = HashSet::new();
        let firsts = self.revisions().filter(|(_, revision)| games.insert(revision.new.id));
        let update = match self.dialect {
            Dialect::Sqlite => update_on_sqlite(firsts),
            Dialect::Postgres => update_on_postgres(firsts),
        };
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
        let milestones: Vec<_> = kept()
            .flat_map(|(change, Revision { old, new })| {
                outbox::jobs(change.outbox.as_ref(), Some(old), new)
            })
            .collect();
        NewJob::insert_all(db, &milestones).await?;
        undone::insert(db, revisions).await?;
        if self.dialect == Dialect::Sqlite {
            let receipts = kept().filter_map(|(change, _)| change.receipt.as_ref()).collect();
            receipts::insert_new(db, receipts).await?;
        }
        Ok(committed)
    }

    fn is_single_statement(&self) -> bool {
        self.dialect == Dialect::Postgres
            && self
                .revisions()
                .all(|(change, revision)| change.outbox.is_none() && !revision.undoes_a_step())
    }
}

impl Batch {
    fn revisions(&self) -> impl Iterator<Item = (&Change, &Revision)> {
        self.changes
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
        change.receipt.as_ref().map(Receipt::stored_key).into(),
    ]
}

/// Leaves out a game that has a newer version, and a request that has a receipt.
fn update_on_sqlite<'a>(changes: impl Iterator<Item = (&'a Change, &'a Revision)>) -> Sql {
    let mut update = sql!(
        "WITH batch (game, old_version, new_version, new_deadline, new_document, receipt) AS ("
    );
    update.values(changes.map(|(change, revision)| row(change, revision))).push(
        ") UPDATE games SET version = new_version, deadline = new_deadline, document = new_document
         FROM batch WHERE id = game AND version = old_version
             AND NOT EXISTS (SELECT 1 FROM receipts WHERE key = receipt)
         RETURNING id",
    );
    update
}

/// It leaves out a locked game too, so it neither deadlocks nor keeps all the others waiting, and
/// one whose row is rewritten meanwhile. It keeps the receipts of the rest, which would otherwise
/// take a transaction and three more trips. With a plain join, a plan made while there were few
/// games would scan them all.
fn update_on_postgres<'a>(changes: impl Iterator<Item = (&'a Change, &'a Revision)>) -> Sql {
    let (changes, revisions): (Vec<_>, Vec<_>) = changes.unzip();
    let integers = |of: fn(&Revision) -> Option<i64>| {
        Value::Integers(revisions.iter().copied().map(of).collect())
    };
    let texts = |of: fn(&Revision) -> String| {
        Value::Texts(revisions.iter().copied().map(of).map(Some).collect())
    };
    let receipts = || changes.iter().map(|change| change.receipt.as_ref());
    let receipt_texts = |of: fn(&Receipt) -> String| {
        Value::Texts(receipts().map(|receipt| receipt.map(of)).collect())
    };
    sql!(
        "WITH batch (game, old_version, new_version, new_deadline, new_document,
             receipt, request_hash, expires_at, answer) AS (
             SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ), free AS (
             SELECT * FROM batch, LATERAL (
                 SELECT ctid AS address FROM games WHERE id = game AND version = old_version
                     AND NOT EXISTS (SELECT 1 FROM receipts WHERE key = receipt)
                 FOR NO KEY UPDATE SKIP LOCKED) AS found
         ), moved AS (
             UPDATE games SET version = new_version, deadline = new_deadline, document = new_document
             FROM free WHERE games.ctid = address
             RETURNING id, receipt, request_hash, expires_at, answer
         ), kept AS (
             INSERT INTO receipts (key, request_hash, expires_at, answer)
             SELECT receipt, request_hash, expires_at, answer FROM moved WHERE receipt IS NOT NULL
             ON CONFLICT DO NOTHING)
         SELECT id FROM moved",
        texts(|game| game.old.id.to_string()),
        integers(|game| Some(game.old.version)),
        integers(|game| Some(game.new.version)),
        integers(|game| game.new.deadline().map(Timestamp::millis)),
        texts(|game| game.new.document.clone()),
        receipt_texts(|receipt| receipt.stored_key().to_owned()),
        receipt_texts(|receipt| receipt.request_hash().to_owned()),
        Value::Integers(receipts().map(|receipt| receipt.map(Receipt::expires_at)).collect()),
        receipt_texts(|receipt| receipt.stored_answer(&receipt.answer.game)),
    )
}
