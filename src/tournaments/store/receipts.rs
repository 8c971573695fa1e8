//! Remembers which requests with an `Idempotency-Key` have taken effect.

use gomoku_rules::Timestamp;

use crate::{
    db::{self, Database, Sql, sql},
    games::{RECEIPT_LIFETIME, TournamentId},
    http::idempotency::IdempotencyKey,
    jobs::Backlog,
};

pub struct Receipt {
    /// The hash of what the request asked for.
    pub content: String,
    pub tournament: TournamentId,
}

/// Changes one row, unless the key has a receipt that is still kept.
pub(super) fn insert(key: &IdempotencyKey, tournament: TournamentId, now: Timestamp) -> Sql {
    sql!(
        "INSERT INTO tournament_receipts (request_key, request_hash, tournament, created_at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (request_key) DO UPDATE SET request_hash = $2, tournament = $3, created_at = $4
         WHERE tournament_receipts.created_at < $5",
        key.key.short(),
        key.content.short(),
        tournament.to_string(),
        now.millis(),
        oldest_kept(now),
    )
}

pub async fn find(
    db: &Database,
    key: &IdempotencyKey,
    now: Timestamp,
) -> db::Result<Option<Receipt>> {
    let select = sql!(
        "SELECT request_hash, tournament FROM tournament_receipts WHERE request_key = $1 AND created_at >= $2",
        key.key.short(),
        oldest_kept(now),
    );
    let Some(row) = db.fetch_optional(select).await? else { return Ok(None) };
    Ok(Some(Receipt { content: row.get("request_hash")?, tournament: row.parse("tournament")? }))
}

pub async fn forget(db: &Database, now: Timestamp) -> db::Result<Backlog> {
    let delete = sql!(
        "DELETE FROM tournament_receipts WHERE created_at < $1
         AND request_key IN (SELECT request_key FROM tournament_receipts WHERE created_at < $1 LIMIT 200)",
        oldest_kept(now)
    );
    Ok(Backlog::after(db.execute(delete).await?))
}

fn oldest_kept(now: Timestamp) -> i64 {
    now.millis() - (Timestamp::default() + RECEIPT_LIFETIME).millis()
}
