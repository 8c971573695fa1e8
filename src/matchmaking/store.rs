//! The `seeks` table, which has one row at most for each player.

use std::{convert::Infallible, ops::RangeInclusive, time::Duration};

use gomoku_rules::Timestamp;

use super::{SILENCE, pairing::Blocks, seek::Seek};
use crate::{
    db::{self, Connection, Database, Rollback, Row, Sql, Write, sql},
    games::{Arrangement, GameId},
    http::idempotency::IdempotencyKey,
    jobs::Backlog,
    players::{self, Player, PlayerId},
};

/// How many seeks a round looks at. Asking about one moves it to the back.
const MAX_IN_ROUND: i64 = 5_000;
/// How long a seek's row outlives it, for a player who has yet to hear of their match.
const KEPT_MS: i64 = 600_000;

pub(super) struct NewSeek {
    pub player: PlayerId,
    pub settings: Arrangement,
    pub rating: f64,
    pub range: RangeInclusive<f64>,
    pub now: Timestamp,
    pub idempotency: Option<IdempotencyKey>,
}

#[derive(Clone)]
pub(super) struct Waiting {
    pub id: String,
    pub player: Player,
    /// An [`Arrangement`], as JSON.
    pub settings: String,
    pub rating: f64,
    pub range: RangeInclusive<f64>,
    pub waited: Duration,
}

impl Write for NewSeek {
    /// The player's seek, or none if the key is that of a seek with other settings.
    type Output = Option<Seek>;
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<Option<Seek>, Rollback<Infallible>> {
        let content = self.idempotency.as_ref().map(|key| key.content.short());
        let upsert = sql!(
            "INSERT INTO seeks (player, id, settings, rating, min_rating, max_rating, created_at, expires_at, request_key, request_hash)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
             ON CONFLICT (player) DO UPDATE SET id = $2, settings = $3, rating = $4, min_rating = $5, max_rating = $6,
                 created_at = $7, expires_at = $8, request_key = $9, request_hash = $10, game = NULL
             WHERE (seeks.request_key = $9) IS NOT TRUE",
            self.player,
            hex::encode(rand::random::<[u8; 16]>()),
            serde_json::json!(self.settings).to_string(),
            self.rating,
            *self.range.start(),
            *self.range.end(),
            self.now.millis(),
            (self.now + SILENCE).millis(),
            self.idempotency.as_ref().map(|key| key.key.short()),
            content,
        );
        db.execute(upsert).await?;
        match db.fetch(select(self.player)).await?.pop() {
            Some(row) if row.get::<Option<&str>>("request_hash")? == content => {
                Ok(Some(seek(&row)?))
            }
            _ => Ok(None),
        }
    }
}

fn select(player: PlayerId) -> Sql {
    sql!("SELECT id, game, expires_at, request_hash FROM seeks WHERE player = $1", player)
}

fn seek(row: &Row) -> db::Result<Seek> {
    let game = row
        .get::<Option<&str>>("game")?
        .map(str::parse)
        .transpose()
        .map_err(db::Error::unreadable)?;
    Ok(Seek {
        id: row.get("id")?,
        game,
        expires_at: Timestamp::from_millis(row.get("expires_at")?),
    })
}

pub(super) async fn seek_of(db: &Database, player: PlayerId) -> db::Result<Option<Seek>> {
    db.fetch_optional(select(player)).await?.as_ref().map(seek).transpose()
}

pub(super) async fn renew(db: &Database, id: &str, now: Timestamp) -> db::Result<()> {
    let update = sql!(
        "UPDATE seeks SET expires_at = $2 WHERE id = $1 AND game IS NULL",
        id,
        (now + SILENCE).millis()
    );
    db.execute(update).await.map(drop)
}

/// It says no if the seek is matched or gone.
pub(super) async fn withdraw(db: &Database, id: &str) -> db::Result<bool> {
    Ok(db.execute(sql!("DELETE FROM seeks WHERE id = $1 AND game IS NULL", id)).await? == 1)
}

/// Runs in the transaction that suspends or erases the player.
pub async fn withdraw_any(db: &mut Connection<'_>, player: PlayerId) -> db::Result<()> {
    db.execute(sql!("DELETE FROM seeks WHERE player = $1", player)).await.map(drop)
}

/// Gives two seeks their game, if both are still waiting.
pub(super) struct Claim {
    seeks: [String; 2],
    game: GameId,
    now: Timestamp,
}

/// One of the seeks has been matched, withdrawn or left to expire.
pub(super) struct NotWaiting;

impl Claim {
    pub fn new(mut pair: [Waiting; 2], game: GameId, now: Timestamp) -> Self {
        // Locking seeks in one order rules out deadlock.
        pair.sort_by_key(|seek| seek.player.id());
        Self { seeks: pair.map(|seek| seek.id), game, now }
    }
}

impl Write for Claim {
    type Output = ();
    type Conflict = NotWaiting;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<NotWaiting>> {
        for seek in &self.seeks {
            let update = sql!(
                "UPDATE seeks SET game = $2 WHERE id = $1 AND game IS NULL AND expires_at > $3",
                seek.as_str(),
                self.game.to_string(),
                self.now.millis()
            );
            if db.execute(update).await? == 0 {
                return Err(Rollback::Conflict(NotWaiting));
            }
        }
        Ok(())
    }
}

pub(super) async fn waiting(db: &Database, now: Timestamp) -> db::Result<Vec<Waiting>> {
    let mut select = players::store::select(
        ", seeks.id AS seek, settings, rating, min_rating, max_rating, seeks.created_at AS since
         FROM seeks JOIN players ON players.id = player
         WHERE game IS NULL AND key IS NOT NULL AND NOT suspended AND expires_at > ",
    );
    select.bind(now.millis()).push(" ORDER BY expires_at LIMIT ").bind(MAX_IN_ROUND);
    let waiting = |row: &Row| {
        Ok(Waiting {
            id: row.get("seek")?,
            player: players::store::player(row)?,
            settings: row.get("settings")?,
            rating: row.get("rating")?,
            range: row.get("min_rating")?..=row.get("max_rating")?,
            waited: now.since(Timestamp::from_millis(row.get("since")?)),
        })
    };
    db.fetch(select).await?.iter().map(waiting).collect()
}

pub(super) async fn blocks_among_seekers(db: &Database, now: Timestamp) -> db::Result<Blocks> {
    let select = sql!(
        "SELECT blocks.player AS player, blocked FROM seeks CROSS JOIN blocks
         WHERE blocks.player = seeks.player AND game IS NULL AND expires_at > $1
             AND EXISTS (SELECT 1 FROM seeks AS other WHERE other.player = blocked)",
        now.millis()
    );
    let block = |row: &Row| Ok((PlayerId(row.get("player")?), PlayerId(row.get("blocked")?)));
    db.fetch(select).await?.iter().map(block).collect()
}

pub(super) async fn forget(db: &Database, now: Timestamp) -> db::Result<Backlog> {
    let delete = sql!(
        "DELETE FROM seeks WHERE expires_at < $1
         AND player IN (SELECT player FROM seeks WHERE expires_at < $1 LIMIT 200)",
        now.millis() - KEPT_MS
    );
    Ok(Backlog::after(db.execute(delete).await?))
}
