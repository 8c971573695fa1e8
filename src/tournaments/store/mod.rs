//! The tables of tournaments. A row has no player's name, and gets its names as it is loaded.

mod document;
pub mod lists;
pub mod receipts;
mod save;

use std::collections::HashMap;

use document::Document;
use gomoku_rules::Timestamp;
pub use save::{Conflict, Save, unlink};

use super::tournament::{Header, Status, Tournament};
use crate::{
    db::{self, Database, Dialect, Row, sql},
    games::TournamentId,
    players::{self, Player, PlayerId},
};

/// Those who have not been erased.
type Cast = HashMap<PlayerId, Player>;

pub async fn load(db: &Database, id: TournamentId) -> db::Result<Option<Tournament>> {
    let select = sql!(
        "SELECT id, version, organiser, settings, created_at, updated_at, document FROM tournaments WHERE id = $1",
        id.to_string()
    );
    let Some(row) = db.fetch_optional(select).await? else { return Ok(None) };
    let document = Document::parse(row.get("document")?)?;
    let cast = cast(db, document.players().chain(organiser(&row)?).collect()).await?;
    document.into_tournament(header(&row, &cast)?, &cast).map(Some)
}

async fn cast(db: &Database, ids: Vec<PlayerId>) -> db::Result<Cast> {
    let (before, after) = match db.dialect() {
        Dialect::Sqlite => ("IN (SELECT value FROM json_each(", "))"),
        Dialect::Postgres => ("= ANY (ARRAY(SELECT json_array_elements_text(", "::json)::bigint))"),
    };
    let ids: serde_json::Value = ids.iter().map(|id| id.0).collect();
    let mut select = players::store::select(" FROM players WHERE key IS NOT NULL AND id ");
    select.push(before).bind(ids.to_string()).push(after);
    let entry = |row| players::store::player(row).map(|player| (player.id(), player));
    db.fetch(select).await?.iter().map(entry).collect()
}

fn organiser(row: &Row) -> db::Result<Option<PlayerId>> {
    Ok(row.get::<Option<i64>>("organiser")?.map(PlayerId))
}

fn header(row: &Row, cast: &Cast) -> db::Result<Header> {
    Ok(Header {
        id: row.parse("id")?,
        version: row.get("version")?,
        organiser: organiser(row)?.and_then(|id| cast.get(&id)).map(|one| one.identity.clone()),
        settings: serde_json::from_str(row.get("settings")?).map_err(db::Error::unreadable)?,
        created_at: Timestamp::from_millis(row.get("created_at")?),
        updated_at: Timestamp::from_millis(row.get("updated_at")?),
    })
}

const fn status_word(status: Status) -> &'static str {
    match status {
        Status::Open => "open",
        Status::Running => "running",
        Status::Finished => "finished",
    }
}
