//! Enters a result in the players' records.

use super::{IS_LISTED, ratings, results, tallies};
use crate::{
    db::{self, Connection, Sql, sql},
    players::PlayerId,
    stats::{Competitor, GameResult, PlayerResult, Side},
};

/// One game in one player's record.
pub(super) struct Entry<'a> {
    pub player: PlayerId,
    /// Which of the game's `sides` is theirs.
    index: usize,
    pub side: Side,
    pub opponent: Competitor,
    pub game: &'a GameResult,
}

/// Runs in the transaction that ends the game. It gives the change in each side's rating.
pub async fn count(db: &mut Connection<'_>, game: &GameResult) -> db::Result<[f64; 2]> {
    let [one, two] = game.sides;
    let mut entries = Vec::new();
    for (index, side, other) in [(0, one, two), (1, two, one)] {
        if let Competitor::Player(player) = side.competitor {
            entries.push(Entry { player, index, side, opponent: other.competitor, game });
        }
    }
    // Locking players in one order rules out deadlock.
    entries.sort_by_key(|entry| entry.player);
    let mut sort_keys = [None, None];
    for entry in &entries {
        sort_keys[entry.index] = entry.lock_and_count_streak(db).await?;
    }
    let mut counts: Vec<_> = entries.iter().map(tallies::add).collect();
    counts.extend(entries.iter().filter_map(Entry::count_rivalry));
    counts.extend(results::insert(game, &entries));
    db.execute_together(counts).await?;
    if game.rated && game.contested {
        ratings::update(db, game, &sort_keys).await
    } else {
        Ok([0.0; 2])
    }
}

impl Entry<'_> {
    pub fn wins(&self) -> i64 {
        (self.side.result == PlayerResult::Win).into()
    }

    pub fn losses(&self) -> i64 {
        (self.side.result == PlayerResult::Loss).into()
    }

    /// With the lock, a player's games are counted and rated one at a time. Gives their key, if
    /// they are listed.
    async fn lock_and_count_streak(&self, db: &mut Connection<'_>) -> db::Result<Option<String>> {
        let mut streak = sql!(
            "UPDATE players SET current_wins = (current_wins + 1) * $2,
                 best_wins = best_wins + CASE WHEN current_wins = best_wins THEN $2 ELSE 0 END
             WHERE id = $1",
            self.player,
            self.wins(),
        );
        streak.push(" RETURNING CASE WHEN ").push(IS_LISTED).push(" THEN key END AS sort_key");
        db.fetch(streak).await?.first().map_or(Ok(None), |row| row.get("sort_key"))
    }

    fn count_rivalry(&self) -> Option<Sql> {
        let Competitor::Player(opponent) = self.opponent else { return None };
        Some(sql!(
            "INSERT INTO rivalries (player, opponent, games, wins, losses) VALUES ($1, $4, 1, $2, $3)
             ON CONFLICT (player, opponent) DO UPDATE
             SET games = rivalries.games + 1, wins = rivalries.wins + $2, losses = rivalries.losses + $3",
            self.player,
            self.wins(),
            self.losses(),
            opponent,
        ))
    }
}
