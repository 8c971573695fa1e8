//! The answers that are kept for repeated requests.

use std::sync::Arc;

use gomoku_rules::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Result, Store, StoreError, document,
    sql::{Connection, sql},
};
use crate::model::{Answer, Digest, Effect, RETRY_WINDOW, Retry};

pub struct Receipt {
    pub retry: Retry,
    pub answer: Answer,
    pub at: Timestamp,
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
    /// The answer kept under `key`, and the hash of the request that it answered.
    pub async fn receipt(&self, key: &Digest, now: Timestamp) -> Result<Option<(Answer, String)>> {
        let select = sql!(
            "SELECT answer, request_hash FROM receipts WHERE key_hash = $1 AND expires_at > $2",
            key.as_str(),
            now.millis(),
        );
        let Some((answer, request)) = self.pool.fetch::<(String, _)>(select).await?.pop() else {
            return Ok(None);
        };
        let StoredAnswer { effect, ai_moved, game, warnings } =
            serde_json::from_str(&answer).map_err(StoreError::unreadable)?;
        Ok(Some((
            Answer { game: Arc::new(document::decode(&game)?), effect, ai_moved, warnings },
            request,
        )))
    }
}

pub async fn insert(
    db: &mut Connection<'_>,
    Receipt { retry, answer, at }: &Receipt,
) -> Result<bool> {
    let game = document::encode(&answer.game);
    let stored = StoredAnswer {
        effect: answer.effect,
        ai_moved: answer.ai_moved,
        game,
        warnings: answer.warnings.clone(),
    };
    let insert = sql!(
        "INSERT INTO receipts (key_hash, request_hash, expires_at, answer) VALUES ($1, $2, $3, $4)
         ON CONFLICT (key_hash) DO UPDATE SET request_hash = $2, expires_at = $3, answer = $4
         WHERE receipts.expires_at <= $5",
        retry.key.as_str(),
        retry.request.as_str(),
        (*at + RETRY_WINDOW).millis(),
        serde_json::json!(stored).to_string(),
        at.millis(),
    );
    Ok(db.execute(insert).await? == 1)
}

/// Deletes a batch small enough not to hold up the moves that commit with it.
pub async fn forget(db: &mut Connection<'_>, now: Timestamp) -> Result<bool> {
    let delete = sql!(
        "DELETE FROM receipts WHERE expires_at <= $1
         AND key_hash IN (SELECT key_hash FROM receipts WHERE expires_at <= $1 LIMIT 200)",
        now.millis(),
    );
    Ok(db.execute(delete).await? > 0)
}
