//! The `players` table.

use std::collections::HashMap;

use super::Name;
use crate::{
    db::{self, Connection, Database, Rollback, Row, Write, sql},
    digest::Digest,
};

pub struct Player {
    /// As it was first written.
    pub name: Name,
    pub registered: bool,
}

/// The name or the token is another player's, or the token has been replaced.
pub struct Taken;

/// Reads the `name` and `key` columns.
pub fn name(row: &Row) -> db::Result<Name> {
    Ok(Name::stored(row.get("name")?, row.get("key")?))
}

/// In the order of `tokens`.
pub(super) async fn token_owners(
    db: Database,
    tokens: Vec<Digest>,
) -> db::Result<Vec<Option<Name>>> {
    let select = sql!("SELECT name, key, token_hash FROM players WHERE token_hash");
    let rows =
        db.fetch(db.one_of(select, tokens.iter().map(|token| token.as_str().to_owned()))).await?;
    let mut owners = HashMap::<&str, _>::with_capacity(rows.len());
    for row in &rows {
        owners.insert(row.get("token_hash")?, name(row)?);
    }
    Ok(tokens.iter().map(|token| owners.get(token.as_str()).cloned()).collect())
}

pub(super) async fn find(db: &Database, wanted: &Name) -> db::Result<Option<Player>> {
    let select = sql!(
        "SELECT name, key, token_hash IS NOT NULL AS registered FROM players WHERE key = $1",
        wanted.key()
    );
    let Some(row) = db.fetch_optional(select).await? else { return Ok(None) };
    Ok(Some(Player { name: name(&row)?, registered: row.get("registered")? }))
}

/// Adds a guest unless they exist, and says whether the name is still a guest's.
pub async fn add_guest(db: &mut Connection<'_>, name: &Name) -> db::Result<bool> {
    let insert = sql!(
        "INSERT INTO players (key, name) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        name.key(),
        name.as_str()
    );
    if db.execute(insert).await? == 1 {
        return Ok(true);
    }
    let registered =
        sql!("SELECT key FROM players WHERE key = $1 AND token_hash IS NOT NULL", name.key());
    Ok(db.fetch(registered).await?.is_empty())
}

/// Adds a registered player.
pub struct Register {
    pub name: Name,
    pub token: Digest,
}

impl Write for Register {
    type Output = ();
    type Conflict = Taken;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Taken>> {
        let insert = sql!(
            "INSERT INTO players (key, name, token_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
            self.name.key(),
            self.name.as_str(),
            self.token.as_str(),
        );
        if db.execute(insert).await? == 1 { Ok(()) } else { Err(Rollback::Conflict(Taken)) }
    }

    fn is_single_statement(&self) -> bool {
        true
    }
}

/// Gives a player who exists a new token.
pub struct SetToken {
    pub name: Name,
    /// The token that they must still have, if that matters.
    pub old: Option<Digest>,
    pub new: Digest,
}

impl Write for SetToken {
    type Output = ();
    type Conflict = Taken;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Taken>> {
        let mut update = sql!(
            "UPDATE players SET token_hash = $2
             WHERE key = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE token_hash = $2)",
            self.name.key(),
            self.new.as_str(),
        );
        update.filter(" AND token_hash = ", self.old.as_ref().map(Digest::as_str));
        if db.execute(update).await? == 1 { Ok(()) } else { Err(Rollback::Conflict(Taken)) }
    }

    fn is_single_statement(&self) -> bool {
        true
    }
}
