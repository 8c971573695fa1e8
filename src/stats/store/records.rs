//! Reads players' records.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use super::{puzzles, ratings::rating, scope_name};
use crate::{
    db::{self, Database, Row, Sql, sql},
    players::{self, PlayerId},
    stats::record::{PlayerRecord, Scope, Streak, Tally},
};

pub async fn head_to_head(
    db: &Database,
    player: PlayerId,
    opponent: PlayerId,
) -> db::Result<Tally> {
    let select = sql!(
        "SELECT games, wins, losses FROM rivalries WHERE player = $1 AND opponent = $2",
        player,
        opponent
    );
    db.fetch_optional(select).await?.as_ref().map_or(Ok(Tally::default()), tally)
}

/// Those that exist, in the order of `keys`.
pub async fn load(db: &Database, keys: Vec<String>) -> db::Result<Vec<PlayerRecord>> {
    let mut select = select();
    select.push("key");
    let rows = db.fetch(db.one_of(select, keys.iter().cloned())).await?;
    let mut records = by_key(&rows)?;
    Ok(keys.iter().filter_map(|key| records.remove(key.as_str())).collect())
}

pub async fn load_one(db: &Database, player: PlayerId) -> db::Result<Option<PlayerRecord>> {
    let mut select = select();
    select.push("key IS NOT NULL AND id = ").bind(player);
    Ok(by_key(&db.fetch(select).await?)?.into_values().next())
}

/// A row for each player and scope. Where the scope is a rule, it has their rating too. One
/// statement reads it all, so a record is never caught half updated.
fn select() -> Sql {
    let mut select = players::store::select(
        ", current_wins, best_wins, scope, tallies.games AS games, wins, losses,
             ratings.rating AS rating, ratings.deviation AS deviation, ratings.volatility AS volatility,
             ratings.games AS rated_games, ",
    );
    select.push(puzzles::COLUMNS).push(
        " FROM players
         LEFT JOIN puzzle_records ON puzzle_records.player = id
         LEFT JOIN tallies ON tallies.player = id
         LEFT JOIN ratings ON ratings.player = id AND rule = scope
         WHERE ",
    );
    select
}

fn by_key(rows: &[Row]) -> db::Result<HashMap<&str, PlayerRecord>> {
    let mut records = HashMap::<&str, _>::new();
    for row in rows {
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
    Ok(records)
}

fn empty_record(row: &Row) -> db::Result<PlayerRecord> {
    Ok(PlayerRecord {
        player: players::store::player(row)?,
        streak: Streak { current: row.get("current_wins")?, best: row.get("best_wins")? },
        tallies: HashMap::new(),
        ratings: BTreeMap::new(),
        puzzles: puzzles::record(Some(row))?,
    })
}

fn tally(row: &Row) -> db::Result<Tally> {
    Ok(Tally { games: row.get("games")?, wins: row.get("wins")?, losses: row.get("losses")? })
}
