//! The `listings` table, which has a row for each game in each of its lists.

use std::sync::Arc;

use gomoku_rules::Rule;

use super::{Snapshot, Store};
use crate::{
    db::{self, Connection, Page, Paging, Sql, sql},
    games::{
        Game, Status,
        listing::{self, GameFilter, Scan, Visibility},
    },
    players::Name,
    stats::PlayerResult,
};

/// The owner of the list that anyone sees.
const EVERYONE: &str = "";

impl Store {
    /// The games of `scans` that match `filter`, newest first.
    pub async fn list(
        &self,
        scans: &[Scan<'_>],
        filter: &GameFilter,
        paging: &Paging<i64>,
    ) -> db::Result<Page<Arc<Snapshot>, i64>> {
        let mut select = sql!("SELECT seq, id FROM games WHERE seq IN (");
        for (index, scan) in scans.iter().enumerate() {
            select.push(if index == 0 { "" } else { " UNION " }).push("SELECT game FROM (");
            push_scan(&mut select, scan, filter, paging);
            select.push(") AS list");
        }
        select.push(") ORDER BY seq DESC LIMIT ").bind(paging.rows());

        let mut listed = Vec::new();
        for row in self.db.fetch(select).await? {
            listed.push((row.get("seq")?, row.parse("id")?));
        }
        let Page { items: ids, next } = paging.page(listed);
        let mut items = Vec::new();
        for row in self.loader.clone().load(ids).await?.into_iter().flatten() {
            match self.loader.decode(row) {
                Ok(game) => items.push(game),
                Err(error) => tracing::error!(%error, "a game is left out of a list"),
            }
        }
        Ok(Page { items, next })
    }
}

fn push_scan(select: &mut Sql, scan: &Scan<'_>, filter: &GameFilter, paging: &Paging<i64>) {
    select
        .push("SELECT game FROM listings WHERE owner = ")
        .bind(scan.owner.map_or(EVERYONE, Name::key));
    select.push(" AND (FALSE");
    for visibility in scan.visible {
        select.push(match visibility {
            Visibility::Public => " OR shown",
            Visibility::Private => " OR NOT shown AND accepted AND opponent_accepted",
            Visibility::Challenger => " OR NOT shown AND accepted AND NOT opponent_accepted",
            Visibility::Challenged => " OR NOT accepted AND opponent_accepted",
            Visibility::Proposed => " OR NOT accepted AND NOT opponent_accepted",
        });
    }
    select
        .push(")")
        .filter(" AND opponent = ", scan.opponent.map(Name::key))
        .filter(" AND outcome = ", filter.result.map(result_name))
        .filter(" AND status = ", filter.status.map(status_name))
        .filter(" AND rule = ", filter.rule.map(Rule::name))
        .filter(" AND counted = ", filter.counted)
        .filter(" AND game < ", paging.after)
        .push(" ORDER BY game DESC LIMIT ")
        .bind(paging.rows());
}

/// Enters a stored game in its lists, or brings its entries up to date.
pub async fn write(db: &mut Connection<'_>, game: &Game) -> db::Result<()> {
    for entry in listing::entries(game) {
        let upsert = sql!(
            "INSERT INTO listings
                 (owner, game, status, rule, counted, outcome, opponent, shown, accepted, opponent_accepted)
             VALUES ($1, (SELECT seq FROM games WHERE id = $2), $3, $4, $5, $6, $7, $8, $9, $10)
             ON CONFLICT (owner, game) DO UPDATE SET status = $3, counted = $5, outcome = $6,
                 opponent = $7, shown = $8, accepted = $9, opponent_accepted = $10",
            entry.owner.map_or(EVERYONE, Name::key),
            game.id.to_string(),
            status_name(game.status()),
            game.play.position().rule().name(),
            game.is_counted(),
            entry.result.map(result_name),
            entry.opponent.map(Name::key),
            entry.visibility == Visibility::Public,
            !matches!(entry.visibility, Visibility::Challenged | Visibility::Proposed),
            !matches!(entry.visibility, Visibility::Challenger | Visibility::Proposed),
        );
        db.execute(upsert).await?;
    }
    Ok(())
}

const fn status_name(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    }
}

const fn result_name(result: PlayerResult) -> &'static str {
    match result {
        PlayerResult::Win => "win",
        PlayerResult::Loss => "loss",
        PlayerResult::Draw => "draw",
    }
}
