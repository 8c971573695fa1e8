//! Keeps the records in step with their players' accounts.

use super::SORT_KEY;
use crate::{
    db::{self, Connection, Database, sql},
    players::PlayerId,
};

/// Runs in the transaction that changes a player's name or standing, and moves them on the leaderboards.
pub async fn rank(db: &mut Connection<'_>, player: PlayerId) -> db::Result<()> {
    for table in ["tallies", "ratings"] {
        let mut update = sql!("UPDATE ", player);
        update.push(table).push(" SET sort_key = (SELECT ").push(SORT_KEY);
        update.push(" FROM players WHERE id = $1) WHERE player = $1");
        db.execute(update).await?;
    }
    Ok(())
}

/// Deletes an erased player's own records. Their opponents' stay as they are.
pub async fn erase(db: &Database, player: PlayerId) -> db::Result<()> {
    for batch in [
        "DELETE FROM rating_changes WHERE seq IN (SELECT seq FROM rating_changes WHERE player = $1 LIMIT 200)",
        "DELETE FROM rivalries WHERE player = $1
         AND opponent IN (SELECT opponent FROM rivalries WHERE player = $1 LIMIT 200)",
        "DELETE FROM puzzle_records WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM tallies WHERE player = $1",
    ] {
        while db.execute(sql!(batch, player)).await? > 0 {}
    }
    Ok(())
}
