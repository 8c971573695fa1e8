//! The answers that are kept for repeated requests.

use std::{convert::Infallible, time::Duration};

use gomoku_rules::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Conflict, Snapshot, Store, document};
use crate::{
    db::{self, Connection, Rollback, Value, Write, sql},
    digest::Digest,
    games::{Answer, Effect},
    http::idempotency::IdempotencyKey,
};

/// How long the answer to a request with an idempotency key is kept.
pub const RECEIPT_LIFETIME: Duration = Duration::from_hours(24);

const INSERT: &str = "INSERT INTO receipts (key_hash, request_hash, expires_at, answer) ";

pub struct Receipt {
    pub key: IdempotencyKey,
    pub answer: Answer,
    pub at: Timestamp,
}

pub struct FirstAnswer {
    pub answer: Answer,
    /// The digest of what the request asked for.
    pub content: String,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Effect", rename_all = "snake_case")]
enum StoredEffect {
    Done,
    Created,
    Offered,
    DrawDeclined,
}

#[derive(Serialize, Deserialize)]
struct StoredAnswer {
    #[serde(with = "StoredEffect")]
    effect: Effect,
    ai_moved: bool,
    game: String,
    #[serde(default)]
    warnings: Vec<String>,
}

impl Store {
    pub async fn receipt(&self, key: &Digest, now: Timestamp) -> db::Result<Option<FirstAnswer>> {
        let select = sql!(
            "SELECT answer, request_hash FROM receipts WHERE key_hash = $1 AND expires_at > $2",
            key.as_str(),
            now.millis()
        );
        let Some(row) = self.db.fetch_optional(select).await? else { return Ok(None) };
        let StoredAnswer { effect, ai_moved, game, warnings } =
            serde_json::from_str(row.get("answer")?).map_err(db::Error::unreadable)?;
        let answer =
            Answer { game: Snapshot::new(document::decode(&game)?), effect, ai_moved, warnings };
        Ok(Some(FirstAnswer { answer, content: row.get("request_hash")? }))
    }

    /// Deletes some of the receipts that have expired, and says how many.
    pub async fn forget_receipts(&self, now: Timestamp) -> db::Result<u64> {
        let Ok(forgotten) = self.db.write(Forget(now)).await?;
        Ok(forgotten)
    }
}

impl Receipt {
    pub(super) fn stored_key(&self) -> &str {
        self.key.key.as_str()
    }

    /// It takes the place of one that has expired.
    pub(super) async fn insert(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Conflict>> {
        let mut insert = sql!(INSERT);
        insert.values([self.row()]).push(
            " ON CONFLICT (key_hash) DO UPDATE SET request_hash = $2, expires_at = $3, answer = $4
              WHERE receipts.expires_at <= ",
        ).bind(self.at.millis());
        if db.execute(insert).await? == 1 {
            Ok(())
        } else {
            Err(Rollback::Conflict(Conflict::Repeat))
        }
    }

    fn row(&self) -> [Value; 4] {
        let stored = StoredAnswer {
            effect: self.answer.effect,
            ai_moved: self.answer.ai_moved,
            game: self.answer.game.document.clone(),
            warnings: self.answer.warnings.clone(),
        };
        [
            self.stored_key().into(),
            self.key.content.as_str().into(),
            (self.at + RECEIPT_LIFETIME).millis().into(),
            serde_json::json!(stored).to_string().into(),
        ]
    }
}

/// Keeps receipts whose keys are known not to be in use.
pub(super) async fn insert_new(db: &mut Connection<'_>, receipts: Vec<&Receipt>) -> db::Result<()> {
    if receipts.is_empty() {
        return Ok(());
    }
    let mut insert = sql!(INSERT);
    insert.values(receipts.into_iter().map(Receipt::row)).push(" ON CONFLICT DO NOTHING");
    db.execute(insert).await.map(drop)
}

/// Deletes a batch small enough not to hold up the moves that commit with it.
struct Forget(Timestamp);

impl Write for Forget {
    type Output = u64;
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<u64, Rollback<Infallible>> {
        let delete = sql!(
            "DELETE FROM receipts WHERE expires_at <= $1
             AND key_hash IN (SELECT key_hash FROM receipts WHERE expires_at <= $1 LIMIT 200)",
            self.0.millis(),
        );
        Ok(db.execute(delete).await?)
    }

    fn is_single_statement(&self) -> bool {
        true
    }
}
