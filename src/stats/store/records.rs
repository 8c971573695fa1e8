//! Reads players' records.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use super::{ratings::rating, scope_name};
use crate::{
    db::{self, Database, Row, sql},
    players::{self, Name},
    stats::record::{PlayerRecord, Scope, Streak, Tally},
};

pub async fn head_to_head(db: &Database, name: &Name, opponent: &Name) -> db::Result<Tally> {
    let select = sql!(
        "SELECT games, wins, losses FROM rivalries WHERE player = $1 AND opponent = $2",
        name.key(),
        opponent.key()
    );
    db.fetch_optional(select).await?.as_ref().map_or(Ok(Tally::default()), tally)
}

/// Those that exist, in the order of `keys`. One statement reads it all, so a record is never
/// caught half updated.
pub async fn load(db: &Database, keys: Vec<String>) -> db::Result<Vec<PlayerRecord>> {
    // A row for each player and scope. Where the scope is a rule, it has their rating too.
    let select = sql!(
        "SELECT key, name, token_hash IS NOT NULL AS registered, current_wins, best_wins,
             scope, tallies.games AS games, wins, losses,
             rating, deviation, volatility, ratings.games AS rated_games
         FROM players
         LEFT JOIN tallies ON tallies.player = key
         LEFT JOIN ratings ON ratings.player = key AND rule = scope
         WHERE key"
    );
    let rows = db.fetch(db.one_of(select, keys.iter().cloned())).await?;

    let mut records = HashMap::<&str, _>::new();
    for row in &rows {
        let record = match records.entry(row.get("key")?) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(empty_record(row)?),
        };
        let stored_scope: Option<&str> = row.get("scope")?;
        let Some(scope) = Scope::all().find(|&scope| Some(scope_name(scope)) == stored_scope)
        else {
            continue;
        };
        record.tallies.insert(scope, tally(row)?);
        if let Scope::Under(rule) = scope
            && row.get::<Option<i64>>("rated_games")?.is_some()
        {
            record.ratings.insert(rule, rating(row)?);
        }
    }
    Ok(keys.iter().filter_map(|key| records.remove(key.as_str())).collect())
}

fn empty_record(row: &Row) -> db::Result<PlayerRecord> {
    Ok(PlayerRecord {
        name: players::store::name(row)?,
        registered: row.get("registered")?,
        streak: Streak { current: row.get("current_wins")?, best: row.get("best_wins")? },
        tallies: HashMap::new(),
        ratings: BTreeMap::new(),
    })
}

fn tally(row: &Row) -> db::Result<Tally> {
    Ok(Tally { games: row.get("games")?, wins: row.get("wins")?, losses: row.get("losses")? })
}
