//! The `tokens` table, which has one for each device.

use gomoku_rules::Timestamp;

use crate::{
    accounts::Label,
    db::{self, Connection, Database, Rollback, Row, Write, sql},
    digest::Digest,
    players::{self, PlayerId, Token},
};

/// Past this many, a player's oldest token is revoked.
pub const MAX_PER_PLAYER: u8 = 100;

#[derive(Clone)]
pub struct StoredToken {
    /// In hexadecimal.
    pub id: String,
    pub hash: String,
    pub label: Option<String>,
    pub issued_at: Timestamp,
}

pub struct NewToken {
    id: i64,
    pub stored: StoredToken,
}

impl NewToken {
    pub fn new(token: &Token, label: Option<Label>, now: Timestamp) -> Self {
        let id = rand::random_range(1..=i64::MAX);
        let hash = token.digest().as_str().to_owned();
        let label = label.map(String::from);
        Self { id, stored: StoredToken { id: hexadecimal(id), hash, label, issued_at: now } }
    }

    /// It says no if the token is someone's already.
    pub(super) async fn insert(
        &self,
        db: &mut Connection<'_>,
        player: PlayerId,
    ) -> db::Result<bool> {
        let insert = sql!(
            "INSERT INTO tokens (id, player, hash, label, issued_at) VALUES ($1, $2, $3, $4, $5)
             ON CONFLICT DO NOTHING",
            self.id,
            player,
            self.stored.hash.as_str(),
            self.stored.label.as_deref(),
            self.stored.issued_at.millis(),
        );
        Ok(db.execute(insert).await? == 1)
    }
}

/// Gives a player a token. A guest becomes registered by it.
pub struct Issue {
    pub player: PlayerId,
    pub new: NewToken,
    /// A token that they must still have.
    pub by: Option<Digest>,
    /// Whether it revokes all their others.
    pub is_only: bool,
}

pub enum Refused {
    /// The token that asked, or the whole account.
    Revoked,
    InUse,
}

impl Write for Issue {
    type Output = ();
    type Conflict = Refused;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Refused>> {
        if players::store::lock(db, self.player).await?.is_none() {
            return Err(Rollback::Conflict(Refused::Revoked));
        }
        if let Some(by) = &self.by
            && db
                .fetch(sql!("SELECT id FROM tokens WHERE hash = $1", by.as_str()))
                .await?
                .is_empty()
        {
            return Err(Rollback::Conflict(Refused::Revoked));
        }
        db.execute(sql!(
            "UPDATE players SET registered = TRUE WHERE id = $1 AND NOT registered",
            self.player
        ))
        .await?;
        let make_room = sql!(
            "DELETE FROM tokens WHERE player = $1
             AND id NOT IN (SELECT id FROM tokens WHERE player = $1 ORDER BY issued_at DESC LIMIT $2)",
            self.player,
            if self.is_only { 0 } else { i64::from(MAX_PER_PLAYER) - 1 },
        );
        db.execute(make_room).await?;
        if self.new.insert(db, self.player).await? {
            Ok(())
        } else {
            Err(Rollback::Conflict(Refused::InUse))
        }
    }
}

/// Newest first.
pub async fn list(db: &Database, player: PlayerId) -> db::Result<Vec<StoredToken>> {
    let select = sql!(
        "SELECT id, hash, label, issued_at FROM tokens WHERE player = $1 ORDER BY issued_at DESC",
        player
    );
    let stored = |row: &Row| {
        Ok(StoredToken {
            id: hexadecimal(row.get("id")?),
            hash: row.get("hash")?,
            label: row.get("label")?,
            issued_at: Timestamp::from_millis(row.get("issued_at")?),
        })
    };
    db.fetch(select).await?.iter().map(stored).collect()
}

/// It says no if the player has no such token.
pub async fn revoke(db: &Database, player: PlayerId, id: &str) -> db::Result<bool> {
    let Ok(id) = i64::from_str_radix(id, 16) else { return Ok(false) };
    Ok(db.execute(sql!("DELETE FROM tokens WHERE id = $1 AND player = $2", id, player)).await? == 1)
}

fn hexadecimal(id: i64) -> String {
    format!("{id:016x}")
}
