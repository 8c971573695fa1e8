//! The `puzzle_tries` table. A player has one row at most for each puzzle, so the set bounds every read.

use std::{collections::HashSet, convert::Infallible};

use gomoku_puzzles::PuzzleId;
use gomoku_rules::Timestamp;

use crate::{
    db::{self, Connection, Database, Rollback, Row, Write, sql},
    players::{self, PlayerId},
    stats,
};

pub struct FirstTry {
    pub puzzle: PuzzleId,
    pub solved: bool,
    pub ended_at: Timestamp,
}

/// It changes nothing if the player has tried the puzzle before, or has been erased.
pub(super) struct NewTry {
    pub player: PlayerId,
    pub first_try: FirstTry,
    pub puzzle_rating: f64,
}

impl Write for NewTry {
    type Output = ();
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Infallible>> {
        if players::store::lock(db, self.player).await?.is_none() {
            return Ok(());
        }
        let FirstTry { puzzle, solved, ended_at } = self.first_try;
        let insert = sql!(
            "INSERT INTO puzzle_tries (player, puzzle, solved, ended_at) VALUES ($1, $2, $3, $4)
             ON CONFLICT DO NOTHING",
            self.player,
            puzzle.to_string(),
            solved,
            ended_at.millis(),
        );
        if db.execute(insert).await? == 1 {
            stats::store::count_puzzle(db, self.player, self.puzzle_rating, solved).await?;
        }
        Ok(())
    }
}

pub(super) async fn tried(db: &Database, player: PlayerId) -> db::Result<HashSet<PuzzleId>> {
    let select = sql!("SELECT puzzle FROM puzzle_tries WHERE player = $1", player);
    db.fetch(select).await?.iter().map(puzzle).collect()
}

/// Newest first.
pub async fn first_tries(db: &Database, player: PlayerId) -> db::Result<Vec<FirstTry>> {
    let select = sql!(
        "SELECT puzzle, solved, ended_at FROM puzzle_tries WHERE player = $1
         ORDER BY ended_at DESC, puzzle",
        player
    );
    let first_try = |row: &Row| {
        Ok(FirstTry {
            puzzle: puzzle(row)?,
            solved: row.get("solved")?,
            ended_at: Timestamp::from_millis(row.get("ended_at")?),
        })
    };
    db.fetch(select).await?.iter().map(first_try).collect()
}

fn puzzle(row: &Row) -> db::Result<PuzzleId> {
    row.get::<&str>("puzzle")?.parse().map_err(db::Error::unreadable)
}

/// Deletes an erased player's tries.
pub async fn erase(db: &Database, player: PlayerId) -> db::Result<()> {
    db.execute(sql!("DELETE FROM puzzle_tries WHERE player = $1", player)).await.map(drop)
}
