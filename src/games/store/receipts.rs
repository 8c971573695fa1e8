//! The answers that are kept for repeated requests.

use std::time::Duration;

use gomoku_rules::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Conflict, Snapshot, Store, document};
use crate::{
    db::{self, Connection, Rollback, Value, sql},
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
    ReplyPending,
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
        // The batch is small enough not to hold up the moves that commit with it.
        let delete = sql!(
            "DELETE FROM receipts WHERE expires_at <= $1
             AND key_hash IN (SELECT key_hash FROM receipts WHERE expires_at <= $1 LIMIT 200)",
            now.millis(),
        );
        self.db.execute(delete).await
    }
}

impl Receipt {
    pub(super) fn stored_key(&self) -> &str {
        self.key.key.as_str()
    }

    /// `game` is the answer's, as it is stored. The receipt takes the place of one that has expired.
    pub(super) async fn insert(
        &self,
        db: &mut Connection<'_>,
        game: &Snapshot,
    ) -> Result<(), Rollback<Conflict>> {
        let mut insert = sql!(INSERT);
        insert.values([self.row(game)]).push(
            " ON CONFLICT (key_hash) DO UPDATE SET request_hash = $2, expires_at = $3, answer = $4
              WHERE receipts.expires_at <= ",
        ).bind(self.at.millis());
        if db.execute(insert).await? == 1 {
            Ok(())
        } else {
            Err(Rollback::Conflict(Conflict::Repeat))
        }
    }

    fn row(&self, game: &Snapshot) -> [Value; 4] {
        let stored = StoredAnswer {
            effect: self.answer.effect,
            ai_moved: self.answer.ai_moved,
            game: game.document.clone(),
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
    insert
        .values(receipts.into_iter().map(|receipt| receipt.row(&receipt.answer.game)))
        .push(" ON CONFLICT DO NOTHING");
    db.execute(insert).await.map(drop)
}
