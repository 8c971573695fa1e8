//! Reads the players, and adds guests.

use std::collections::HashMap;

use gomoku_rules::Timestamp;

use super::{Identity, Name, Player, PlayerId};
use crate::{
    db::{self, Connection, Database, Row, Sql, sql},
    digest::Digest,
};

/// Starts a statement with the columns that [`player`] reads, and goes on with `rest`.
pub fn select(rest: &'static str) -> Sql {
    let mut select = sql!(
        "SELECT players.id AS id, key, name, private, registered, anonymous, bot, suspended,
             players.created_at AS created_at"
    );
    select.push(rest);
    select
}

pub fn player(row: &Row) -> db::Result<Player> {
    Ok(Player {
        identity: Identity {
            id: PlayerId(row.get("id")?),
            name: Name::stored(row.get("name")?, row.get("key")?),
            private: row.get("private")?,
        },
        registered: row.get("registered")?,
        anonymous: row.get("anonymous")?,
        bot: row.get("bot")?,
        suspended: row.get("suspended")?,
        created_at: Timestamp::from_millis(row.get("created_at")?),
    })
}

/// In the order of `tokens`.
pub(super) async fn token_owners(
    db: Database,
    tokens: Vec<Digest>,
) -> db::Result<Vec<Option<Player>>> {
    // They come as one value, since each row and column costs more than its text does.
    let select = sql!(
        "SELECT string_agg(concat_ws('\t', hash, players.id, key, name, players.created_at,
             CAST(private AS INTEGER), CAST(registered AS INTEGER), CAST(anonymous AS INTEGER),
             CAST(bot AS INTEGER), CAST(suspended AS INTEGER)), '\n') AS owners
         FROM tokens JOIN players ON players.id = player WHERE hash"
    );
    let select = db.one_of(select, tokens.iter().map(|token| token.as_str().to_owned()));
    let row = db.fetch_optional(select).await?;
    let text: Option<&str> = row.as_ref().map_or(Ok(None), |row| row.get("owners"))?;
    let owners: HashMap<_, _> = text.unwrap_or_default().lines().filter_map(token_owner).collect();
    Ok(tokens.iter().map(|token| owners.get(token.as_str()).cloned()).collect())
}

/// A token's hash and its player. No name holds a tab or a line break.
fn token_owner(line: &str) -> Option<(&str, Player)> {
    let fields: Vec<_> = line.split('\t').collect();
    let [hash, id, key, name, created_at, private, registered, anonymous, bot, suspended] =
        fields[..]
    else {
        return None;
    };
    let player = Player {
        identity: Identity {
            id: PlayerId(id.parse().ok()?),
            name: Name::stored(name.into(), key.into()),
            private: private == "1",
        },
        registered: registered == "1",
        anonymous: anonymous == "1",
        bot: bot == "1",
        suspended: suspended == "1",
        created_at: Timestamp::from_millis(created_at.parse().ok()?),
    };
    Some((hash, player))
}

pub(super) async fn find(db: &Database, name: &Name) -> db::Result<Option<Player>> {
    let mut select = select(" FROM players WHERE key = ");
    select.bind(name.key());
    db.fetch_optional(select).await?.as_ref().map(player).transpose()
}

pub(super) async fn has_blocked(
    db: &Database,
    player: PlayerId,
    other: PlayerId,
) -> db::Result<bool> {
    let select = sql!("SELECT 1 FROM blocks WHERE player = $1 AND blocked = $2", player, other);
    Ok(db.fetch_optional(select).await?.is_some())
}

/// Adds each of a game's guests unless they exist. It says no if a name has become another's, or a
/// guest has registered.
pub async fn add_guests(
    db: &mut Connection<'_>,
    mut guests: Vec<&Identity>,
    now: Timestamp,
) -> db::Result<bool> {
    if guests.is_empty() {
        return Ok(true);
    }
    let mut select = sql!("SELECT id, registered FROM players WHERE id IN (");
    select.values(guests.iter().map(|guest| [guest.id.into()])).push(")");
    for row in db.fetch(select).await? {
        if row.get("registered")? {
            return Ok(false);
        }
        let known = PlayerId(row.get("id")?);
        guests.retain(|guest| guest.id != known);
    }
    // Taking names in one order rules out deadlock.
    guests.sort_by_key(|guest| guest.name.key());
    for guest in guests {
        if !insert_guest(db, guest, now).await? {
            return Ok(false);
        }
    }
    Ok(true)
}

async fn insert_guest(
    db: &mut Connection<'_>,
    guest: &Identity,
    now: Timestamp,
) -> db::Result<bool> {
    let insert = sql!(
        "INSERT INTO players (id, key, name, skeleton, created_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT DO NOTHING",
        guest.id,
        guest.name.key(),
        guest.name.as_str(),
        guest.name.skeleton(),
        now.millis(),
    );
    Ok(db.execute(insert).await? == 1)
}

/// A player as they stay for as long as their lock is held.
pub struct Locked {
    pub private: bool,
}

/// Makes other transactions that lock the player wait for this one. An erased player gives `None`.
pub async fn lock(db: &mut Connection<'_>, player: PlayerId) -> db::Result<Option<Locked>> {
    let update = sql!(
        "UPDATE players SET bot = bot WHERE id = $1 AND key IS NOT NULL RETURNING private",
        player
    );
    db.fetch(update)
        .await?
        .first()
        .map(|row| Ok(Locked { private: row.get("private")? }))
        .transpose()
}
