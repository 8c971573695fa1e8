//! The `listings` table, which has a row for each game in each of its lists.

#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, convert::Infallible, sync::Arc};

use futures_util::{StreamExt, TryStreamExt, stream};
use gomoku_rules::Timestamp;

use super::{Loaded, Snapshot, Store};
use crate::{
    db::{self, Connection, Dialect, Page, Paging, Rollback, Sql, Value, Write, sql},
    games::{
        Game, GameId, Holder, Status,
        listing::{self, Facet, GameFilter, Scan, Visibility},
    },
    players::{self, PlayerId},
    stats::PlayerResult,
};

/// The owner of the list that anyone sees.
const EVERYONE: PlayerId = PlayerId(0);

/// Where a game stands in the order of every list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    created_at: i64,
    seq: i64,
}

impl Place {
    /// Before every game of that time, or with none, after every game.
    fn of_time(time: Option<Timestamp>) -> Self {
        Self { created_at: time.map_or(i64::MAX, Timestamp::millis), seq: 0 }
    }
}

impl Store {
    /// Each game that matches `filter` and that `viewer` may see listed, with its number, newest first.
    pub async fn listed(
        &self,
        filter: &GameFilter,
        viewer: Option<PlayerId>,
        paging: &Paging<i64>,
    ) -> db::Result<Page<(i64, GameId), i64>> {
        let until = Place::of_time(filter.until);
        let before = match paging.after {
            Some(seq) => until.min(self.place_of(seq).await?),
            None => until,
        };
        let select =
            select(self.db.dialect(), &filter.scans(viewer), filter, before, paging.rows());
        let mut listed = Vec::new();
        for row in self.db.fetch(select).await? {
            let seq = row.get("seq")?;
            listed.push((seq, (seq, row.parse("id")?)));
        }
        Ok(paging.page(listed))
    }

    /// A game that has been deleted is taken to be as old as the next.
    async fn place_of(&self, seq: i64) -> db::Result<Place> {
        let select =
            sql!("SELECT created_at FROM listings WHERE game >= $1 ORDER BY game LIMIT 1", seq);
        let row = self.db.fetch_optional(select).await?;
        Ok(Place { created_at: row.map_or(Ok(i64::MAX), |row| row.get("created_at"))?, seq })
    }

    /// The same games, loaded.
    pub async fn list(
        &self,
        filter: &GameFilter,
        viewer: Option<PlayerId>,
        paging: &Paging<i64>,
    ) -> db::Result<Page<(i64, Loaded), i64>> {
        let Page { items, next } = self.listed(filter, viewer, paging).await?;
        let (numbers, ids): (Vec<_>, Vec<_>) = items.into_iter().unzip();
        let games = if ids.is_empty() { Vec::new() } else { self.loader.clone().load(ids).await? };
        let items = numbers.into_iter().zip(games).filter_map(|(seq, game)| Some((seq, game?)));
        Ok(Page { items: items.collect(), next })
    }

    /// Writes the entries of games that have ended, as they are now to be.
    pub async fn relist(&self, games: Vec<Arc<Snapshot>>) -> db::Result<()> {
        // A few at a time commit together, and leave PostgreSQL's other connections free.
        let writes = stream::iter(games).map(|game| self.db.write(Relist(game)));
        writes.buffer_unordered(4).try_for_each(async |Ok(())| Ok(())).await
    }

    /// Deletes some of a player's list, and says how much.
    pub async fn shorten_list(&self, owner: PlayerId) -> db::Result<u64> {
        let batch = sql!(
            "DELETE FROM listings
             WHERE (game, owner) IN (SELECT game, owner FROM listings WHERE owner = $1 LIMIT 200)",
            owner
        );
        self.db.execute(batch).await
    }
}

struct Relist(Arc<Snapshot>);

impl Write for Relist {
    type Output = ();
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Infallible>> {
        let entries = entries(db, &self.0).await?;
        let clear = sql!(
            "DELETE FROM listings WHERE game = (SELECT seq FROM games WHERE id = $1)",
            self.0.id.to_string()
        );
        db.execute(clear).await?;
        Ok(upsert(db, &self.0, entries).await?)
    }
}

/// How many challenges from `challenger` are waiting for `target`.
pub async fn open_challenges(
    db: &mut Connection<'_>,
    target: PlayerId,
    challenger: PlayerId,
) -> db::Result<i64> {
    let count = sql!(
        "SELECT count(*) AS challenges FROM listings
         WHERE owner = $1 AND opponent = $2 AND facet > 'challenged waiting ' AND facet < 'challenged waiting~'",
        target,
        challenger
    );
    db.fetch(count).await?.first().map_or(Ok(0), |row| row.get("challenges"))
}

fn select(dialect: Dialect, scans: &[Scan], filter: &GameFilter, before: Place, rows: i64) -> Sql {
    let since = filter.since.map_or(i64::MIN, Timestamp::millis);
    let mut select = sql!("SELECT seq, id FROM (", since, before.created_at, before.seq, rows);
    for (index, scan) in scans.iter().enumerate() {
        select.push(if index == 0 { "" } else { " UNION ALL " });
        push_scan(&mut select, dialect, scan, filter);
    }
    select.push(
        " ORDER BY created_at DESC, game DESC LIMIT $4) AS page
         CROSS JOIN games WHERE seq = game ORDER BY created_at DESC, seq DESC",
    );
    select
}

/// Reads up to a page from the end of each facet's range of the index. SQLite stops each range by
/// itself, where PostgreSQL must be told to.
fn push_scan(select: &mut Sql, dialect: Dialect, scan: &Scan, filter: &GameFilter) {
    let facets = scan.facets(filter).map(facet_name).collect::<serde_json::Value>().to_string();
    match dialect {
        Dialect::Sqlite => {
            let index = match (filter.tournament, scan.opponent) {
                (Some(_), _) => "listings_by_tournament",
                (None, Some(_)) => "listings_by_opponent",
                (None, None) => "listings_by_facet",
            };
            select.push("SELECT created_at, game FROM (SELECT created_at, game FROM listings INDEXED BY ").push(index);
            select.push(" WHERE facet IN (SELECT value FROM json_each(").bind(facets).push("))");
        }
        Dialect::Postgres => {
            select
                .push("SELECT created_at, game FROM json_array_elements_text(")
                .bind(facets)
                .push("::json) AS wanted");
            select.push(r#", LATERAL (SELECT created_at, game FROM listings WHERE facet = wanted COLLATE "C""#);
        }
    }
    // A player has only a few games in one tournament, so the sign rules out the opponents' index.
    let opponent =
        if filter.tournament.is_some() { " AND +opponent = " } else { " AND opponent = " };
    select
        .push(" AND owner = ")
        .bind(scan.owner.unwrap_or(EVERYONE))
        .filter(opponent, scan.opponent)
        .filter(" AND tournament = ", filter.tournament.map(|id| id.to_string()))
        .push(
            " AND created_at >= $1 AND (created_at, game) < ($2, $3)
             ORDER BY created_at DESC, game DESC LIMIT $4) AS part",
        );
}

/// Enters a stored game in its lists, or brings its entries up to date.
pub async fn write(db: &mut Connection<'_>, game: &Game) -> db::Result<()> {
    let entries = entries(db, game).await?;
    upsert(db, game, entries).await
}

/// A player may have stopped being private since the game was loaded. With their lock, either that
/// shows here, or the relisting that it starts finds these entries. The opposite change needs no
/// lock, as [`GameFilter::admits`] hides the game.
async fn entries(db: &mut Connection<'_>, game: &Game) -> db::Result<Vec<listing::Entry>> {
    let mut is_hidden = false;
    if game.status() == Status::Finished && game.is_hidden() {
        // Locking players in one order rules out deadlock.
        let players: BTreeSet<_> = game.holders.iter().filter_map(Holder::id).collect();
        for player in players {
            is_hidden |=
                players::store::lock(db, player).await?.is_some_and(|player| player.private);
        }
    }
    Ok(listing::entries(game, is_hidden))
}

async fn upsert(
    db: &mut Connection<'_>,
    game: &Game,
    entries: Vec<listing::Entry>,
) -> db::Result<()> {
    let row = |entry: listing::Entry| -> [Value; 3] {
        [
            entry.owner.unwrap_or(EVERYONE).into(),
            entry.opponent.into(),
            facet_name(entry.facet).into(),
        ]
    };
    let rows: Vec<_> = entries.into_iter().map(row).collect();
    if rows.is_empty() {
        return Ok(());
    }
    let mut upsert = sql!(
        "INSERT INTO listings (game, created_at, tournament, owner, opponent, facet)
         SELECT seq, $2, $3, entries.* FROM games, (",
        game.id.to_string(),
        game.created_at.millis(),
        game.tournament.map(|id| id.to_string()).as_deref(),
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
        Visibility::Imported => "imported",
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
    let rated = if facet.rated { " rated" } else { "" };
    format!("{visibility} {status} {} {result}{rated}", facet.rule.name())
}
