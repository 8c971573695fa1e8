//! Lists of tournaments, newest first.

use std::collections::BTreeMap;

use super::{cast, header, organiser, status_word};
use crate::{
    db::{self, Database, Page, Paging, Row, Sql, sql},
    games::TournamentId,
    players::PlayerId,
    tournaments::tournament::{Header, Progress, Status},
};

pub struct Filter {
    /// Whether it has the public tournaments.
    pub public: bool,
    /// Whose tournaments it has, public or not.
    pub player: Option<PlayerId>,
    pub status: Option<Status>,
}

/// Whose tournaments one statement reads.
#[derive(Clone, Copy)]
enum Scope {
    Public,
    Of(PlayerId),
}

pub async fn list(
    db: &Database,
    filter: &Filter,
    paging: &Paging<i64>,
) -> db::Result<Page<(Header, Progress), i64>> {
    let mut rows = BTreeMap::<i64, _>::new();
    let scopes = [filter.public.then_some(Scope::Public), filter.player.map(Scope::Of)];
    for scope in scopes.into_iter().flatten() {
        for row in db.fetch(select(scope, filter.status, paging)).await? {
            rows.insert(row.get("seq")?, row);
        }
    }
    let organisers = rows.values().filter_map(|row| organiser(row).transpose());
    let cast = cast(db, organisers.collect::<db::Result<_>>()?).await?;
    let summary = |(&seq, row)| Ok((seq, (header(row, &cast)?, progress(row)?)));
    Ok(paging.page(rows.iter().rev().map(summary).collect::<db::Result<_>>()?))
}

/// The tournaments that the player organises or has entered.
pub async fn ids_of(
    db: &Database,
    player: PlayerId,
    paging: &Paging<i64>,
) -> db::Result<Page<TournamentId, i64>> {
    let rows = db.fetch(select(Scope::Of(player), None, paging)).await?;
    let entry = |row: &Row| Ok((row.get("seq")?, row.parse("id")?));
    Ok(paging.page(rows.iter().map(entry).collect::<db::Result<_>>()?))
}

/// It reads no document.
pub async fn progress_of(db: &Database, id: TournamentId) -> db::Result<Option<Progress>> {
    let select =
        sql!("SELECT status, round, entrants FROM tournaments WHERE id = $1", id.to_string());
    db.fetch_optional(select).await?.as_ref().map(progress).transpose()
}

fn select(scope: Scope, status: Option<Status>, paging: &Paging<i64>) -> Sql {
    let mut select = sql!(
        "SELECT seq, id, version, organiser, status, round, entrants, settings, created_at, updated_at FROM tournaments"
    );
    // Each scope is ordered by the column that its own index has.
    let order = match scope {
        Scope::Public => {
            select.push(" WHERE public AND ");
            "seq"
        }
        Scope::Of(player) => {
            select.push(" JOIN tournament_players ON tournament = seq WHERE player = ");
            select.bind(player).push(" AND ");
            "tournament"
        }
    };
    select.push(order).push(" < ").bind(paging.after.unwrap_or(i64::MAX));
    select.filter(" AND status = ", status.map(status_word));
    select.push(" ORDER BY ").push(order).push(" DESC LIMIT ").bind(paging.rows());
    select
}

fn progress(row: &Row) -> db::Result<Progress> {
    let word: &str = row.get("status")?;
    let status = [Status::Open, Status::Running, Status::Finished]
        .into_iter()
        .find(|&status| status_word(status) == word)
        .ok_or_else(|| db::Error::unreadable(format_args!("{word:?} is no status")))?;
    let count = |column| usize::try_from(row.get::<i64>(column)?).map_err(db::Error::unreadable);
    Ok(Progress { status, round: count("round")?, entrants: count("entrants")? })
}
