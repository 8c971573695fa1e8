//! The `listings` table, which has a row for each game in each of its lists.

#[cfg(test)]
mod tests;

use super::{Loaded, Store};
use crate::{
    db::{self, Connection, Dialect, Page, Paging, Sql, Value, sql},
    games::{
        Game, Status,
        listing::{self, Facet, GameFilter, Scan, Visibility},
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
    ) -> db::Result<Page<Loaded, i64>> {
        let mut listed = Vec::new();
        for row in self.db.fetch(select(self.db.dialect(), scans, filter, paging)).await? {
            listed.push((row.get("seq")?, row.parse("id")?));
        }
        let Page { items: ids, next } = paging.page(listed);
        let games = if ids.is_empty() { Vec::new() } else { self.loader.clone().load(ids).await? };
        Ok(Page { items: games.into_iter().flatten().collect(), next })
    }
}

fn select(dialect: Dialect, scans: &[Scan<'_>], filter: &GameFilter, paging: &Paging<i64>) -> Sql {
    let mut select = sql!("SELECT seq, id FROM (", paging.after.unwrap_or(i64::MAX), paging.rows());
    for (index, scan) in scans.iter().enumerate() {
        select.push(if index == 0 { "" } else { " UNION ALL " });
        push_scan(&mut select, dialect, scan, filter);
    }
    select.push(
        " ORDER BY game DESC LIMIT $2) AS page CROSS JOIN games WHERE seq = game ORDER BY seq DESC",
    );
    select
}

/// Reads up to a page from the end of each facet's range of the index. SQLite stops each range by
/// itself, where PostgreSQL must be told to.
fn push_scan(select: &mut Sql, dialect: Dialect, scan: &Scan<'_>, filter: &GameFilter) {
    let facets = scan.facets(filter).map(facet_name).collect::<serde_json::Value>().to_string();
    match dialect {
        Dialect::Sqlite => {
            let index =
                if scan.opponent.is_some() { "listings_by_opponent" } else { "listings_by_facet" };
            select.push("SELECT game FROM (SELECT game FROM listings INDEXED BY ").push(index);
            select.push(" WHERE facet IN (SELECT value FROM json_each(").bind(facets).push("))");
        }
        Dialect::Postgres => {
            select
                .push("SELECT game FROM json_array_elements_text(")
                .bind(facets)
                .push("::json) AS wanted");
            select.push(r#", LATERAL (SELECT game FROM listings WHERE facet = wanted COLLATE "C""#);
        }
    }
    select
        .push(" AND owner = ")
        .bind(scan.owner.map_or(EVERYONE, Name::key))
        .filter(" AND opponent = ", scan.opponent.map(Name::key))
        .push(" AND game < $1 ORDER BY game DESC LIMIT $2) AS part");
}

/// Enters a stored game in its lists, or brings its entries up to date.
pub async fn write(db: &mut Connection<'_>, game: &Game) -> db::Result<()> {
    let row = |entry: listing::Entry<'_>| -> [Value; 3] {
        [
            entry.owner.map_or(EVERYONE, Name::key).into(),
            entry.opponent.map(Name::key).into(),
            facet_name(entry.facet).into(),
        ]
    };
    let rows: Vec<_> = listing::entries(game).into_iter().map(row).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let mut upsert = sql!(
        "INSERT INTO listings (game, owner, opponent, facet) SELECT seq, entries.* FROM games, (",
        game.id.to_string(),
    );
    upsert.values(rows).push(
        ") AS entries WHERE id = $1
         ON CONFLICT (game, owner) DO UPDATE SET opponent = excluded.opponent, facet = excluded.facet",
    );
    db.execute(upsert).await.map(drop)
}

fn facet_name(facet: Facet) -> String {
    let visibility = match facet.visibility {
        Visibility::Public => "public",
        Visibility::Private => "private",
        Visibility::Challenger => "challenger",
        Visibility::Challenged => "challenged",
        Visibility::Proposed => "proposed",
    };
    let status = match facet.status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    };
    let result = match facet.result {
        Some(PlayerResult::Win) => "win",
        Some(PlayerResult::Loss) => "loss",
        Some(PlayerResult::Draw) => "draw",
        None if facet.counted => "counted",
        None => "uncounted",
    };
    [visibility, status, facet.rule.name(), result].join(" ")
}
