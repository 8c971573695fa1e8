//! The `puzzle_records` table.

use crate::{
    db::{self, Connection, Database, Row, Sql, sql},
    players::{self, PlayerId},
    stats::{Rating, puzzles::PuzzleRecord},
};

/// What [`record`] reads, named apart from the columns of a rating in games.
pub(super) const COLUMNS: &str = "puzzle_records.rating AS puzzle_rating,
    puzzle_records.deviation AS puzzle_deviation, puzzle_records.volatility AS puzzle_volatility,
    solved, failed, streak";

/// Runs in the transaction that stores a player's first try at a puzzle, and locks the player.
pub async fn count_puzzle(
    db: &mut Connection<'_>,
    player: PlayerId,
    puzzle_rating: f64,
    solved: bool,
) -> db::Result<()> {
    if players::store::lock(db, player).await?.is_none() {
        return Ok(());
    }
    let before = record(db.fetch(select(player)).await?.first())?;
    let after = before.after(puzzle_rating, solved);
    let upsert = sql!(
        "INSERT INTO puzzle_records (player, rating, deviation, volatility, solved, failed, streak)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (player) DO UPDATE
         SET rating = $2, deviation = $3, volatility = $4, solved = $5, failed = $6, streak = $7",
        player,
        after.rating.value,
        after.rating.deviation,
        after.rating.volatility,
        after.solved,
        after.failed,
        after.streak,
    );
    db.execute(upsert).await.map(drop)
}

pub async fn load(db: &Database, player: PlayerId) -> db::Result<PuzzleRecord> {
    record(db.fetch(select(player)).await?.first())
}

fn select(player: PlayerId) -> Sql {
    let mut select = sql!("SELECT ", player);
    select.push(COLUMNS).push(" FROM puzzle_records WHERE player = $1");
    select
}

/// A player who has tried no puzzle has no row, or nulls from an outer join.
pub(super) fn record(row: Option<&Row>) -> db::Result<PuzzleRecord> {
    let Some(row) = row else { return Ok(PuzzleRecord::default()) };
    let Some(solved) = row.get("solved")? else { return Ok(PuzzleRecord::default()) };
    let failed: i64 = row.get("failed")?;
    let rating = Rating {
        value: row.get("puzzle_rating")?,
        deviation: row.get("puzzle_deviation")?,
        volatility: row.get("puzzle_volatility")?,
        games: solved + failed,
    };
    Ok(PuzzleRecord { rating, solved, failed, streak: row.get("streak")? })
}
