//! The steps that were taken back, which the receipts from before still need.

use std::time::Duration;

use gomoku_rules::Timestamp;

use super::{RECEIPT_LIFETIME, Revision, document::Undone};
use crate::{
    db::{self, Connection, Database, Sql, Value, sql},
    games::Game,
};

/// Outlasts every receipt from before the undo, even one by a replica whose clock is ahead.
const LIFETIME: Duration = RECEIPT_LIFETIME.saturating_add(Duration::from_hours(1));

pub async fn insert(db: &mut Connection<'_>, revisions: Vec<&Revision>) -> db::Result<()> {
    let rows: Vec<_> = revisions.into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let mut insert = sql!("INSERT INTO undone_steps (game, version, kept, steps, expires_at) ");
    insert.values(rows);
    db.execute(insert).await.map(drop)
}

fn row(Revision { old, new }: &Revision) -> Option<[Value; 5]> {
    let Undone { kept, steps } = Undone::between(old, new)?;
    Some([
        new.id.to_string().into(),
        new.version.into(),
        i64::try_from(kept).ok()?.into(),
        steps.into(),
        (new.updated_at + LIFETIME).millis().into(),
    ])
}

/// What was undone on the way from `version` to `current`, the latest first.
pub async fn since(db: &Database, version: i64, current: &Game) -> db::Result<Vec<Undone>> {
    let select = sql!(
        "SELECT kept, steps FROM undone_steps WHERE game = $1 AND version > $2 AND version <= $3 ORDER BY version DESC",
        current.id.to_string(),
        version,
        current.version,
    );
    let mut undone = Vec::new();
    for row in db.fetch(select).await? {
        let kept = row.get::<i64>("kept")?.try_into().map_err(db::Error::unreadable)?;
        undone.push(Undone { kept, steps: row.get("steps")? });
    }
    Ok(undone)
}

/// Deletes some of those that have expired.
pub fn forget(now: Timestamp) -> Sql {
    sql!(
        "DELETE FROM undone_steps
         WHERE (game, version) IN (SELECT game, version FROM undone_steps WHERE expires_at <= $1 LIMIT 200)",
        now.millis(),
    )
}
