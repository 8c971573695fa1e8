//! Who the players are: names and tokens.

use super::{
    Result, Store,
    sql::{Connection, sql},
};
use crate::model::{Digest, Holder, Name};

impl Store {
    pub async fn token_owner(&self, token: &Digest) -> Result<Option<Name>> {
        let select = sql!("SELECT name, key FROM players WHERE token_hash = $1", token.as_str());
        Ok(self.pool.fetch(select).await?.pop().map(|(name, key)| Name::stored(name, key)))
    }

    /// The spelling that the player is known by, and whether they are registered.
    pub async fn identify(&self, name: &Name) -> Result<Option<(Name, bool)>> {
        let select = sql!(
            "SELECT name, key, token_hash IS NOT NULL FROM players WHERE key = $1",
            name.key()
        );
        let row = self.pool.fetch(select).await?.pop();
        Ok(row.map(|(name, key, registered)| (Name::stored(name, key), registered)))
    }
}

/// Adds the guests among `holders` that are new. Gives `false` if one of them has been registered,
/// as nobody may seat such a player without their consent.
pub async fn admit_guests(
    db: &mut Connection<'_>,
    holders: impl Iterator<Item = &Holder>,
) -> Result<bool> {
    let mut guests: Vec<_> =
        holders.filter(|holder| holder.is_on_trust()).filter_map(Holder::name).collect();
    guests.sort_by_key(|name| name.key());
    for name in guests {
        let insert = sql!(
            "INSERT INTO players (key, name) VALUES ($1, $2) ON CONFLICT DO NOTHING",
            name.key(),
            name.as_str()
        );
        let registered =
            sql!("SELECT key FROM players WHERE key = $1 AND token_hash IS NOT NULL", name.key());
        if db.execute(insert).await? == 0 && !db.fetch::<(String,)>(registered).await?.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}

pub async fn register(db: &mut Connection<'_>, name: &Name, token: &Digest) -> Result<bool> {
    let insert = sql!(
        "INSERT INTO players (key, name, token_hash) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        name.key(),
        name.as_str(),
        token.as_str(),
    );
    Ok(db.execute(insert).await? == 1)
}

pub async fn set_token(
    db: &mut Connection<'_>,
    name: &Name,
    old: Option<&Digest>,
    new: &Digest,
) -> Result<bool> {
    let mut update = sql!(
        "UPDATE players SET token_hash = $2
         WHERE key = $1 AND NOT EXISTS (SELECT 1 FROM players WHERE token_hash = $2)",
        name.key(),
        new.as_str(),
    );
    update.filter(" AND token_hash = ", old.map(Digest::as_str));
    Ok(db.execute(update).await? == 1)
}
