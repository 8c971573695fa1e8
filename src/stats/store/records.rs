//! Reads players' records.

use std::collections::{BTreeMap, HashMap, hash_map::Entry};

use super::{ALL_TIME, bands::RANK, puzzles, ratings::rating, tallies::scope_name};
use crate::{
    db::{self, Database, Row, Sql, sql},
    players::{self, PlayerId},
    stats::{
        calendar::Month,
        record::{PlayerRecord, RatingRecord, Scope, Streak, Tally},
    },
};

/// The month and the scope of a record's `month`.
pub type MonthlyScope = (Month, Scope);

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
pub async fn load(
    db: &Database,
    keys: Vec<String>,
    monthly: Option<MonthlyScope>,
) -> db::Result<Vec<PlayerRecord>> {
    let rows = db.fetch(select_by_keys(db, &keys, monthly)).await?;
    let mut records = by_key(&rows)?;
    Ok(keys.iter().filter_map(|key| records.remove(key.as_str())).collect())
}

pub async fn load_one(db: &Database, player: PlayerId) -> db::Result<Option<PlayerRecord>> {
    let mut select = select(None);
    select.push("key IS NOT NULL AND id = ").bind(player);
    Ok(by_key(&db.fetch(select).await?)?.into_values().next())
}

pub(super) fn select_by_keys(db: &Database, keys: &[String], monthly: Option<MonthlyScope>) -> Sql {
    let mut select = select(monthly);
    select.push("key");
    db.one_of(select, keys.iter().cloned())
}

/// A row for each player and tally. Where its scope is a rule, it has their rating too. One
/// statement reads it all, so a record is never caught half updated.
fn select(monthly: Option<MonthlyScope>) -> Sql {
    let mut select = players::store::select(
        ", current_wins, best_wins, month, scope, tallies.games AS games, wins, losses,
             ratings.rating AS rating, ratings.deviation AS deviation, ratings.volatility AS volatility,
             ratings.games AS rated_games, best, ",
    );
    select.push(RANK).push(" AS rank, ").push(puzzles::COLUMNS).push(
        " FROM players
         LEFT JOIN puzzle_records ON puzzle_records.player = id
         LEFT JOIN tallies ON tallies.player = id AND month IN (0",
    );
    match monthly {
        Some((month, scope)) => {
            select.push(", ").bind(month.number());
            select.push(") AND (month = 0 OR scope = ").bind(scope_name(scope)).push(")")
        }
        None => select.push(")"),
    };
    select.push(" LEFT JOIN ratings ON ratings.player = id AND rule = scope AND month = 0 WHERE ");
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
        if row.get::<i64>("month")? != ALL_TIME {
            record.month = Some(tally(row)?);
            continue;
        }
        record.tallies.insert(scope, tally(row)?);
        if let Scope::Under(rule) = scope
            && let Some(best) = row.get("best")?
        {
            let rating = RatingRecord { current: rating(row)?, best, rank: row.get("rank")? };
            record.ratings.insert(rule, rating);
        }
    }
    Ok(records)
}

fn empty_record(row: &Row) -> db::Result<PlayerRecord> {
    Ok(PlayerRecord {
        player: players::store::player(row)?,
        streak: Streak { current: row.get("current_wins")?, best: row.get("best_wins")? },
        tallies: HashMap::new(),
        month: None,
        ratings: BTreeMap::new(),
        puzzles: puzzles::record(Some(row))?,
    })
}

pub(super) fn tally(row: &Row) -> db::Result<Tally> {
    Ok(Tally { games: row.get("games")?, wins: row.get("wins")?, losses: row.get("losses")? })
}
