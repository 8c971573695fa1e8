//! Writes the `tallies` table, which records and leaderboards are read from.

use gomoku_rules::Color;

use super::{ALL_TIME, IS_LISTED, count::Entry};
use crate::{
    db::{self, Connection, Sql, Value, sql},
    players::PlayerId,
    stats::{Competitor, calendar::Month, record::Scope},
};

/// Whether the player `$1` is established in a row's `scope`.
const IS_ESTABLISHED: &str = "EXISTS (SELECT 1 FROM ratings
    WHERE ratings.player = $1 AND band IS NOT NULL AND scope IN ('all', rule))";

/// Counts a game in each of its scopes.
pub fn add(entry: &Entry<'_>) -> Sql {
    let against = match entry.opponent {
        Competitor::Ai(_) => Scope::VsAi,
        Competitor::Player(_) | Competitor::Nameless => Scope::VsPeople,
    };
    let month = Month::of(entry.game.created_at).number();
    let scopes = [
        (ALL_TIME, Scope::All),
        (ALL_TIME, against),
        (ALL_TIME, Scope::As(entry.side.color)),
        (ALL_TIME, Scope::Under(entry.game.rule)),
        (month, Scope::All),
        (month, Scope::Under(entry.game.rule)),
    ];
    let mut upsert = sql!(
        "INSERT INTO tallies (player, month, scope, games, wins, losses, sort_key, established)
         SELECT $1, month, scope, 1, $2, $3, ",
        entry.player,
        entry.wins(),
        entry.losses(),
    );
    push_sort_key(&mut upsert);
    upsert.push(", ").push(IS_ESTABLISHED);
    upsert.push(" FROM (SELECT column1 AS month, column2 AS scope FROM (");
    upsert.values(scopes.map(|(month, scope)| [Value::from(month), scope_name(scope).into()]));
    // Without a `WHERE`, SQLite would read the `ON` as a join's.
    upsert.push(
        ") AS pairs) AS scopes WHERE TRUE
         ON CONFLICT (player, month, scope) DO UPDATE
         SET games = tallies.games + 1, wins = tallies.wins + $2, losses = tallies.losses + $3",
    );
    upsert
}

/// Puts the player on the leaderboards that their name, standing and ratings now call for.
pub async fn relist(db: &mut Connection<'_>, player: PlayerId) -> db::Result<()> {
    let mut update = sql!("UPDATE tallies SET sort_key = ", player);
    push_sort_key(&mut update);
    update.push(", established = ").push(IS_ESTABLISHED).push(" WHERE player = $1");
    db.execute(update).await.map(drop)
}

/// The key of the player `$1`, if they are listed and a row's `scope` has a leaderboard.
fn push_sort_key(sql: &mut Sql) {
    sql.push("(SELECT key FROM players WHERE id = $1 AND ").push(IS_LISTED);
    sql.push(" AND scope NOT IN ('vs_people', 'vs_ai', 'as_black', 'as_white'))");
}

pub const fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::All => "all",
        Scope::VsPeople => "vs_people",
        Scope::VsAi => "vs_ai",
        Scope::As(Color::Black) => "as_black",
        Scope::As(Color::White) => "as_white",
        Scope::Under(rule) => rule.name(),
    }
}
