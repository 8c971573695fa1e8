//! Reads the leaderboards from their indexes.

use gomoku_rules::Rule;

use super::scope_name;
use crate::{
    db::{self, Database, Page, Paging, Sql, Value, sql},
    stats::{
        leaderboard::{Ranking, Standing},
        record::Scope,
    },
};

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
    ranking: Ranking,
    paging: &Paging<Standing>,
) -> db::Result<Page<String, Standing>> {
    let mut standings = Vec::new();
    for row in db.fetch(select(ranking, paging)).await? {
        let key: String = row.get("sort_key")?;
        standings.push((Standing { score: row.get("score")?, key: key.clone() }, key));
    }
    Ok(paging.page(standings))
}

fn select(ranking: Ranking, paging: &Paging<Standing>) -> Sql {
    let scope = match ranking {
        Ranking::Wins(rule) | Ranking::Games(rule) => {
            scope_name(rule.map_or(Scope::All, Scope::Under))
        }
        Ranking::Rating(rule) => Rule::name(rule),
    };
    let mut select = sql!("", scope, paging.rows());
    if let Some(after) = &paging.after {
        push_range(&mut select, ranking, Range::TiedWith(after));
        select.push(" UNION ALL ");
        push_range(&mut select, ranking, Range::Below(after));
    } else {
        push_range(&mut select, ranking, Range::FromTheTop);
    }
    select.push(" ORDER BY score DESC, sort_key LIMIT $2");
    select
}

fn push_range(select: &mut Sql, ranking: Ranking, range: Range<'_>) {
    let (column, from) = match ranking {
        Ranking::Wins(_) => ("wins", " FROM tallies WHERE scope = $1"),
        Ranking::Games(_) => ("games", " FROM tallies WHERE scope = $1"),
        Ranking::Rating(_) => ("rating", " FROM ratings WHERE rule = $1"),
    };
    // The bound has the column's own type, or PostgreSQL would not use the index.
    #[expect(clippy::cast_possible_truncation, reason = "a count's score is a whole number")]
    let bound = |after: &Standing| match ranking {
        Ranking::Rating(_) => Value::from(after.score),
        Ranking::Wins(_) | Ranking::Games(_) => Value::from(after.score as i64),
    };
    select.push("SELECT CAST(score AS DOUBLE PRECISION) AS score, sort_key FROM (SELECT ");
    select.push(column).push(" AS score, sort_key").push(from).push(" AND sort_key IS NOT NULL");
    match range {
        Range::FromTheTop => {}
        Range::TiedWith(after) => {
            select.push(" AND ").push(column).push(" = ").bind(bound(after));
            select.push(" AND sort_key > ").bind(after.key.as_str());
        }
        Range::Below(after) => {
            select.push(" AND ").push(column).push(" < ").bind(bound(after));
        }
    }
    select.push(" ORDER BY score DESC, sort_key LIMIT $2) AS part");
}
