//! Groups a player's rows of `results`, which are one range of its key.

use gomoku_rules::{Rule, Timestamp};

use super::records::tally;
use crate::{
    db::{self, Database, Page, Row, Sql, sql},
    players::{Identity, PlayerId},
    stats::{
        breakdown::{Breakdown, Dimension, Group},
        calendar::Period,
        leaderboard::Standing,
    },
};

pub struct Request {
    pub player: Identity,
    pub viewer: Option<PlayerId>,
    pub breakdown: Breakdown,
    /// A table can be far longer than a page of a list.
    pub limit: u16,
    pub after: Option<Standing>,
}

/// How a dimension is read, as SQL. All but `item` are of the totals for one item.
struct Columns {
    /// What the games of a group share.
    item: &'static str,
    /// Groups go by this, highest first, and then by `sort_key`.
    score: &'static str,
    sort_key: &'static str,
    label: &'static str,
}

impl Columns {
    const fn of(dimension: Dimension) -> Self {
        const WORD: Columns = Columns { item: "", score: "games", sort_key: "item", label: "item" };
        const PERIOD: Columns = Columns { item: "", score: "latest", sort_key: "''", label: "''" };
        match dimension {
            Dimension::Period(Period::Day) => Self { item: "created_at / 86400000", ..PERIOD },
            // Day 0 was a Thursday.
            Dimension::Period(Period::Week) => {
                Self { item: "(created_at / 86400000 + 3) / 7", ..PERIOD }
            }
            Dimension::Period(Period::Month) => Self { item: "month", ..PERIOD },
            Dimension::Opponent => {
                Self { item: "opponent", score: "games", sort_key: "key", label: "name" }
            }
            Dimension::AiLevel => Self {
                item: "ai_level",
                score: "-item",
                sort_key: "''",
                label: "CAST(item AS TEXT)",
            },
            Dimension::Color => Self { item: "color", ..WORD },
            Dimension::Rule => Self { item: "rule", ..WORD },
            Dimension::Reason => Self { item: "reason", ..WORD },
            Dimension::OpeningName => Self { item: "opening", ..WORD },
        }
    }
}

pub async fn page(db: &Database, request: &Request) -> db::Result<Page<Group, Standing>> {
    let rows = db.fetch(select(request)).await?;
    let (shown, more) = rows.split_at(rows.len().min(request.limit.into()));
    let next = match shown.last() {
        Some(last) if !more.is_empty() => {
            Some(Standing { score: last.get("score")?, key: last.get("sort_key")? })
        }
        _ => None,
    };
    let items = shown.iter().map(|row| group(row, request.breakdown.by));
    Ok(Page { items: items.collect::<db::Result<_>>()?, next })
}

fn group(row: &Row, dimension: Dimension) -> db::Result<Group> {
    let key = match dimension {
        Dimension::Period(period) => period.name(Timestamp::from_millis(row.get("latest")?)),
        _ => row.get("label")?,
    };
    Ok(Group { key, tally: tally(row)?, mean_plies: row.get("mean_plies")? })
}

pub(super) fn select(request: &Request) -> Sql {
    let Columns { item, score, sort_key, label } = Columns::of(request.breakdown.by);
    let mut select = sql!(
        "SELECT games, wins, losses, latest, CAST(plies AS DOUBLE PRECISION) / games AS mean_plies"
    );
    select.push(", CAST(").push(score).push(" AS DOUBLE PRECISION) AS score, ");
    select.push(sort_key).push(" AS sort_key, ").push(label).push(" AS label FROM (");
    push_totals(&mut select, request, item);
    select.push(") AS totals");
    if request.breakdown.by == Dimension::Opponent {
        push_named_opponents(&mut select, request);
    } else {
        select.push(" WHERE TRUE");
    }
    if let Some(after) = &request.after {
        select.push(" AND (").push(score).push(" < ").bind(after.whole_score());
        select.push(" OR ").push(score).push(" = ").bind(after.whole_score());
        select.push(" AND ").push(sort_key).push(" > ").bind(after.key.as_str()).push(")");
    }
    select.push(" ORDER BY score DESC, sort_key LIMIT ").bind(i64::from(request.limit) + 1);
    select
}

fn push_totals(select: &mut Sql, request: &Request, item: &'static str) {
    let Breakdown { since, until, rule, rated, .. } = request.breakdown;
    select.push("SELECT ").push(item).push(
        " AS item, count(*) AS games, count(*) FILTER (WHERE result = 'win') AS wins,
             count(*) FILTER (WHERE result = 'loss') AS losses, sum(plies) AS plies, max(created_at) AS latest
         FROM results WHERE player = ",
    );
    select
        .bind(request.player.id)
        .filter(" AND created_at >= ", since.map(Timestamp::millis))
        .filter(" AND created_at < ", until.map(Timestamp::millis))
        .filter(" AND rule = ", rule.map(Rule::name))
        .filter(" AND rated = ", rated);
    // Opponents are looked up faster in the order of their ids.
    select.push(" AND ").push(item).push(" IS NOT NULL GROUP BY 1 ORDER BY 1");
}

/// An erased opponent has no name. Whom a private player has met is told only to the two of them.
fn push_named_opponents(select: &mut Sql, Request { player, viewer, .. }: &Request) {
    select.push(" CROSS JOIN players WHERE id = item AND key IS NOT NULL");
    if *viewer != Some(player.id) {
        select.push(" AND (id = ").bind(viewer.unwrap_or(PlayerId::NOBODY));
        select.push(" OR NOT private AND NOT ").bind(player.private).push(")");
    }
}
