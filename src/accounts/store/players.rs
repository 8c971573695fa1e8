//! Adds, changes and erases the rows of `players`.

use std::convert::Infallible;

use super::tokens::NewToken;
use crate::{
    db::{self, Connection, Database, Rollback, Write, sql},
    jobs::NewJob,
    matchmaking,
    players::{self, Name, Player, PlayerId},
    stats,
};

pub struct Register {
    pub player: Player,
    pub password_hash: Option<String>,
    pub token: NewToken,
}

/// What is another player's.
pub enum Taken {
    Name,
    Token,
}

impl Write for Register {
    type Output = ();
    type Conflict = Taken;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Taken>> {
        let Player { identity, anonymous, bot, created_at, .. } = &self.player;
        let insert = sql!(
            "INSERT INTO players (id, key, name, skeleton, registered, anonymous, bot, password_hash, created_at)
             VALUES ($1, $2, $3, $4, TRUE, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
            identity.id,
            identity.name.key(),
            identity.name.as_str(),
            identity.name.skeleton(),
            *anonymous,
            *bot,
            self.password_hash.as_deref(),
            created_at.millis(),
        );
        if is_taken(db, identity.id, &identity.name).await? || db.execute(insert).await? == 0 {
            return Err(Rollback::Conflict(Taken::Name));
        }
        if self.token.insert(db, identity.id).await? {
            Ok(())
        } else {
            Err(Rollback::Conflict(Taken::Token))
        }
    }
}

/// Sets the fields that have a value.
pub struct Update {
    pub player: PlayerId,
    pub name: Option<Name>,
    pub password_hash: Option<String>,
    pub privacy: Option<Privacy>,
    pub suspended: Option<bool>,
}

pub struct Privacy {
    pub private: bool,
    /// It is written only if `private` is a change.
    pub relisting: NewJob,
}

pub enum Unchanged {
    NameTaken,
    Erased,
}

impl Update {
    pub const fn of(player: PlayerId) -> Self {
        Self { player, name: None, password_hash: None, privacy: None, suspended: None }
    }
}

impl Write for Update {
    type Output = ();
    type Conflict = Unchanged;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Unchanged>> {
        if self.suspended == Some(true) {
            matchmaking::store::withdraw_any(db, self.player).await?;
        }
        if let Some(Privacy { private, relisting }) = &self.privacy
            && let Some(player) = players::store::lock(db, self.player).await?
            && player.private != *private
        {
            relisting.replace(db).await?;
        }
        let mut update = sql!("UPDATE players SET bot = bot", self.player);
        if let Some(name) = &self.name {
            if is_taken(db, self.player, name).await? {
                return Err(Rollback::Conflict(Unchanged::NameTaken));
            }
            update.push(", anonymous = FALSE, name = ").bind(name.as_str());
            update.push(", key = ").bind(name.key()).push(", skeleton = ").bind(name.skeleton());
        }
        update
            .filter(", password_hash = ", self.password_hash.as_deref())
            .filter(", private = ", self.privacy.as_ref().map(|privacy| privacy.private))
            .filter(", suspended = ", self.suspended)
            .push(" WHERE id = $1 AND key IS NOT NULL");
        match db.execute(update).await {
            Ok(0) => return Err(Rollback::Conflict(Unchanged::Erased)),
            Err(error) if error.is_unique_violation() => {
                return Err(Rollback::Conflict(Unchanged::NameTaken));
            }
            changed => changed?,
        };
        Ok(stats::store::update_listing(db, self.player).await?)
    }
}

/// Takes away the name and every way in. The job deletes what may be large.
pub struct Erase {
    pub player: PlayerId,
    pub job: NewJob,
}

impl Write for Erase {
    type Output = ();
    type Conflict = Infallible;

    /// A seek is locked before its player, as when it is matched.
    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Infallible>> {
        matchmaking::store::withdraw_any(db, self.player).await?;
        for statement in [
            "UPDATE players SET key = NULL, name = NULL, skeleton = '', password_hash = NULL, created_at = 0 WHERE id = $1",
            "DELETE FROM tokens WHERE player = $1",
            "DELETE FROM blocks WHERE player = $1",
            "DELETE FROM blocks WHERE blocked = $1",
        ] {
            db.execute(sql!(statement, self.player)).await?;
        }
        stats::store::update_listing(db, self.player).await?;
        Ok(self.job.replace(db).await?)
    }
}

/// Whether anyone else has the name, or one that it imitates. A player may respell their own whatever it looks like.
async fn is_taken(db: &mut Connection<'_>, player: PlayerId, name: &Name) -> db::Result<bool> {
    let holder = sql!("SELECT id FROM players WHERE key = $1", name.key());
    if let Some(holder) = db.fetch(holder).await?.pop() {
        return Ok(PlayerId(holder.get("id")?) != player);
    }
    let lookalike = sql!(
        "SELECT id FROM players WHERE skeleton = $1 AND id <> $2 LIMIT 1",
        name.skeleton(),
        player
    );
    Ok(!db.fetch(lookalike).await?.is_empty())
}

pub async fn password_hash(db: &Database, player: PlayerId) -> db::Result<Option<String>> {
    let select = sql!("SELECT password_hash FROM players WHERE id = $1", player);
    db.fetch_optional(select).await?.map_or(Ok(None), |row| row.get("password_hash"))
}

/// Fills in some of those that are missing, and says how many.
pub async fn fill_skeletons(db: &Database) -> db::Result<u64> {
    let rows = db
        .fetch(sql!("SELECT id, key, name FROM players WHERE skeleton IS NULL LIMIT 100"))
        .await?;
    for row in &rows {
        let name = Name::stored(row.get("name")?, row.get("key")?);
        let update = sql!(
            "UPDATE players SET skeleton = $2 WHERE id = $1 AND skeleton IS NULL",
            row.get::<i64>("id")?,
            name.skeleton()
        );
        db.execute(update).await?;
    }
    Ok(rows.len() as u64)
}
