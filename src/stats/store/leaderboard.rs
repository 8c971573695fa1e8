//! Reads the leaderboards from their indexes.

use super::{ALL_TIME, IS_LISTED, tallies::scope_name};
use crate::{
    db::{self, Database, Page, Paging, Sql, Value, sql},
    stats::{
        calendar::Month,
        leaderboard::{Leaderboard, NamePrefix, Ranking, Standing},
    },
};

/// Up to this many names that start alike are looked up and sorted. Where there are more, a walk
/// down the leaderboard soon meets a page of them.
const FEW_NAMES: i64 = 300;

/// A stretch of a leaderboard that is one range of its index.
#[derive(Clone, Copy)]
enum Range<'a> {
    FromTheTop,
    TiedWith(&'a Standing),
    Below(&'a Standing),
}

/// The players' keys, best first.
pub async fn page(
    db: &Database,
    board: &Leaderboard,
    paging: &Paging<Standing>,
) -> db::Result<Page<String, Standing>> {
    let mut standings = Vec::new();
    for row in db.fetch(select(db, board, paging).await?).await? {
        let key: String = row.get("sort_key")?;
        standings.push((Standing { score: row.get("score")?, key: key.clone() }, key));
    }
    Ok(paging.page(standings))
}

pub(super) async fn select(
    db: &Database,
    board: &Leaderboard,
    paging: &Paging<Standing>,
) -> db::Result<Sql> {
    let prefix = board.prefix.as_ref();
    let Some(ranking) = board.ranking else { return Ok(by_name(prefix, paging)) };
    if prefix.is_some() && db.fetch_optional(more_than_few(prefix)).await?.is_none() {
        return Ok(sort_few_names(board, ranking, paging));
    }
    let mut select = sql!("", paging.rows());
    if let Some(after) = &paging.after {
        push_range(&mut select, board, ranking, Range::TiedWith(after));
        select.push(" UNION ALL ");
        push_range(&mut select, board, ranking, Range::Below(after));
    } else {
        push_range(&mut select, board, ranking, Range::FromTheTop);
    }
    select.push(" ORDER BY score DESC, sort_key LIMIT $1");
    Ok(select)
}

fn by_name(prefix: Option<&NamePrefix>, paging: &Paging<Standing>) -> Sql {
    let mut select = sql!("SELECT CAST(0 AS DOUBLE PRECISION) AS score, key AS sort_key");
    push_names(&mut select, prefix, paging.after.as_ref());
    select.push(" LIMIT ").bind(paging.rows());
    select
}

fn more_than_few(prefix: Option<&NamePrefix>) -> Sql {
    let mut select = sql!("SELECT key");
    push_names(&mut select, prefix, None);
    select.push(" LIMIT 1 OFFSET ").bind(FEW_NAMES);
    select
}

fn sort_few_names(board: &Leaderboard, ranking: Ranking, paging: &Paging<Standing>) -> Sql {
    let mut select = sql!(
        "SELECT CAST(score AS DOUBLE PRECISION) AS score, sort_key FROM (SELECT key AS sort_key, (SELECT "
    );
    select.push(column(ranking));
    push_rows(&mut select, board, ranking);
    select.push(" AND player = id) AS score");
    push_names(&mut select, board.prefix.as_ref(), None);
    select.push(" LIMIT ").bind(FEW_NAMES).push(") AS named WHERE score IS NOT NULL");
    if let Some(after) = &paging.after {
        select.push(" AND (score < ").bind(bound(ranking, after));
        select.push(" OR score = ").bind(bound(ranking, after));
        select.push(" AND sort_key > ").bind(after.key.as_str()).push(")");
    }
    select.push(" ORDER BY score DESC, sort_key LIMIT ").bind(paging.rows());
    select
}

fn push_range(select: &mut Sql, board: &Leaderboard, ranking: Ranking, range: Range<'_>) {
    let column = column(ranking);
    select.push("SELECT CAST(score AS DOUBLE PRECISION) AS score, sort_key FROM (SELECT ");
    select.push(column).push(" AS score, sort_key");
    push_rows(select, board, ranking);
    let tied_with = match range {
        Range::FromTheTop => None,
        Range::TiedWith(after) => {
            select.push(" AND ").push(column).push(" = ").bind(bound(ranking, after));
            Some(after)
        }
        Range::Below(after) => {
            select.push(" AND ").push(column).push(" < ").bind(bound(ranking, after));
            None
        }
    };
    push_key_bounds(select, "sort_key", board.prefix.as_ref(), tied_with);
    select.push(" ORDER BY score DESC, sort_key LIMIT $1) AS part");
}

/// The rows that are on the leaderboard. Each condition is that of a partial index.
fn push_rows(select: &mut Sql, board: &Leaderboard, ranking: Ranking) {
    let is_established = if ranking == Ranking::Rating {
        select.push(" FROM ratings WHERE rule = ").bind(board.rated_rule().name());
        " AND band IS NOT NULL"
    } else {
        select.push(" FROM tallies WHERE scope = ").bind(scope_name(board.scope()));
        select.push(" AND month = ").bind(board.month.map_or(ALL_TIME, Month::number));
        " AND established"
    };
    select.push(if board.established_only { is_established } else { " AND sort_key IS NOT NULL" });
}

/// The listed players, in order of name.
fn push_names(select: &mut Sql, prefix: Option<&NamePrefix>, after: Option<&Standing>) {
    select.push(" FROM players WHERE ").push(IS_LISTED);
    push_key_bounds(select, "key", prefix, after);
    select.push(" ORDER BY key");
}

/// Gives one lower bound at most, as SQLite would seek to only one of two.
fn push_key_bounds(
    select: &mut Sql,
    column: &'static str,
    prefix: Option<&NamePrefix>,
    after: Option<&Standing>,
) {
    let start = prefix.map(NamePrefix::start);
    let after = after.map(|after| after.key.as_str());
    if let Some(key) = start.max(after) {
        let comparison = if after >= start { " > " } else { " >= " };
        select.push(" AND ").push(column).push(comparison).bind(key);
    }
    if let Some(end) = prefix.and_then(NamePrefix::end) {
        select.push(" AND ").push(column).push(" < ").bind(end);
    }
}

const fn column(ranking: Ranking) -> &'static str {
    match ranking {
        Ranking::Wins => "wins",
        Ranking::Games => "games",
        Ranking::Rating => "rating",
    }
}

/// It has the column's own type, or PostgreSQL would not use the index.
fn bound(ranking: Ranking, after: &Standing) -> Value {
    match ranking {
        Ranking::Rating => after.score.into(),
        Ranking::Wins | Ranking::Games => after.whole_score().into(),
    }
}
