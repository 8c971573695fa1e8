//! Keeps the records in step with their players' accounts.

use super::{ratings, tallies};
use crate::{
    db::{self, Connection, Database, sql},
    players::PlayerId,
};

/// Runs in the transaction that changes a player's name or standing, and moves them on the leaderboards.
pub async fn update_listing(db: &mut Connection<'_>, player: PlayerId) -> db::Result<()> {
    let moves = ratings::relist(db, player).await?;
    tallies::relist(db, player).await?;
    moves.write(db).await
}

/// Deletes an erased player's own records. Their opponents' stay as they are.
pub async fn erase(db: &Database, player: PlayerId) -> db::Result<()> {
    for batch in [
        "DELETE FROM rating_changes WHERE seq IN (SELECT seq FROM rating_changes WHERE player = $1 LIMIT 200)",
        "DELETE FROM rivalries WHERE player = $1
         AND opponent IN (SELECT opponent FROM rivalries WHERE player = $1 LIMIT 200)",
        "DELETE FROM results WHERE player = $1 AND created_at <= (SELECT max(created_at)
             FROM (SELECT created_at FROM results WHERE player = $1 ORDER BY created_at LIMIT 200) AS oldest)",
        "DELETE FROM puzzle_records WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM tallies WHERE player = $1",
    ] {
        while db.execute(sql!(batch, player)).await? > 0 {}
    }
    Ok(())
}
