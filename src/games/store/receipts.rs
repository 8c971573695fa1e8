//! The answers that are kept for repeated requests.

use std::{sync::Arc, time::Duration};

use gomoku_rules::Timestamp;
use serde::{Deserialize, Serialize};

use super::{
    Conflict, Snapshot, Store,
    cast::Cast,
    document::{self, Moment},
    undone,
};
use crate::{
    db::{self, Connection, Rollback, Value, sql},
    digest::Digest,
    games::{self, Answer, Effect, GameId},
    http::idempotency::IdempotencyKey,
};

/// How long the answer to a request with an idempotency key is kept.
pub const RECEIPT_LIFETIME: Duration = Duration::from_hours(24);

const INSERT: &str = "INSERT INTO receipts (key, request_hash, expires_at, answer) ";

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
    /// The whole document, in format 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Moment>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Store {
    pub async fn receipt(
        &self,
        key: &Digest,
        now: Timestamp,
    ) -> games::Result<Option<FirstAnswer>> {
        let select = sql!(
            "SELECT answer, request_hash FROM receipts WHERE key = $1 AND expires_at > $2",
            key.short(),
            now.millis()
        );
        let Some(row) = self.db.fetch_optional(select).await? else { return Ok(None) };
        let StoredAnswer { effect, ai_moved, game, at, warnings } =
            serde_json::from_str(row.get("answer")?).map_err(db::Error::unreadable)?;
        let game = match at {
            Some(moment) => self.game_at(moment).await?,
            None => self.game_from(&game.unwrap_or_default()).await?,
        };
        let answer = Answer { game, effect, ai_moved, warnings };
        Ok(Some(FirstAnswer { answer, content: row.get("request_hash")? }))
    }

    pub(super) async fn game_at(&self, moment: Moment) -> games::Result<Arc<Snapshot>> {
        let (id, version) = moment.game()?;
        let current = self.existing_game(id).await?;
        let undone = undone::since(&self.db, version, &current).await?;
        Ok(Snapshot::new(moment.restore(&current, undone)?))
    }

    async fn game_from(&self, document: &str) -> games::Result<Arc<Snapshot>> {
        let current = self.existing_game(document::id(document)?).await?;
        Ok(Snapshot::new(document::decode(document, &Cast::of(&current).without_registrations())?))
    }

    async fn existing_game(&self, id: GameId) -> games::Result<Arc<Snapshot>> {
        self.game(id).await?.ok_or_else(|| games::Error::NotFound(id.to_string()))
    }

    /// Deletes some of the receipts that have expired, and says how many.
    pub async fn forget_receipts(&self, now: Timestamp) -> db::Result<u64> {
        // The batch is small enough not to hold up the moves that commit with it.
        let delete = sql!(
            "DELETE FROM receipts WHERE expires_at <= $1
             AND key IN (SELECT key FROM receipts WHERE expires_at <= $1 LIMIT 200)",
            now.millis(),
        );
        let (receipts, steps) =
            tokio::try_join!(self.db.execute(delete), self.db.execute(undone::forget(now)))?;
        Ok(receipts + steps)
    }
}

impl Receipt {
    pub(super) fn stored_key(&self) -> &str {
        self.key.key.short()
    }

    pub(super) fn request_hash(&self) -> &str {
        self.key.content.short()
    }

    pub(super) fn expires_at(&self) -> i64 {
        (self.at + RECEIPT_LIFETIME).millis()
    }

    /// `game` is the answer's, as it is stored. The receipt takes the place of one that has expired.
    pub(super) async fn insert(
        &self,
        db: &mut Connection<'_>,
        game: &Snapshot,
    ) -> Result<(), Rollback<Conflict>> {
        let mut insert = sql!(INSERT);
        insert
            .values([self.row(game)])
            .push(
                " ON CONFLICT (key) DO UPDATE SET request_hash = $2, expires_at = $3, answer = $4
              WHERE receipts.expires_at <= ",
            )
            .bind(self.at.millis());
        if db.execute(insert).await? == 1 {
            Ok(())
        } else {
            Err(Rollback::Conflict(Conflict::Repeat))
        }
    }

    fn row(&self, game: &Snapshot) -> [Value; 4] {
        [
            self.stored_key().into(),
            self.request_hash().into(),
            self.expires_at().into(),
            self.stored_answer(game).into(),
        ]
    }

    pub(super) fn stored_answer(&self, game: &Snapshot) -> String {
        let stored = StoredAnswer {
            effect: self.answer.effect,
            ai_moved: self.answer.ai_moved,
            game: None,
            at: Some(Moment::of(game)),
            warnings: self.answer.warnings.clone(),
        };
        serde_json::to_string(&stored).expect("an answer has no fallible field")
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
