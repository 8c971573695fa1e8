//! Enters a result in the players' records.

use gomoku_rules::Rule;

use super::{SORT_KEY, ratings, scope_name};
use crate::{
    db::{self, Connection, sql},
    players::PlayerId,
    stats::{Competitor, GameResult, PlayerResult, Side, record::Scope},
};

/// Runs in the transaction that ends the game. It gives the change in each side's rating.
pub async fn count(db: &mut Connection<'_>, result: &GameResult) -> db::Result<[f64; 2]> {
    let [one, two] = result.sides;
    let mut entries = Vec::new();
    for (side, other) in [(one, two), (two, one)] {
        if let Competitor::Player(player) = side.competitor {
            entries.push(Entry { player, side, opponent: other.competitor, rule: result.rule });
        }
    }
    // Locking players in one order rules out deadlock.
    entries.sort_by_key(|entry| entry.player);
    for entry in entries {
        entry.write(db).await?;
    }
    if result.rated { ratings::update(db, result).await } else { Ok([0.0; 2]) }
}

/// One game in one player's record.
struct Entry {
    player: PlayerId,
    side: Side,
    opponent: Competitor,
    rule: Rule,
}

impl Entry {
    async fn write(&self, db: &mut Connection<'_>) -> db::Result<()> {
        let win = i64::from(self.side.result == PlayerResult::Win);
        let loss = i64::from(self.side.result == PlayerResult::Loss);
        // This locks the player's row, so that their games are counted and rated one at a time.
        let mut streak = sql!(
            "UPDATE players SET current_wins = (current_wins + 1) * $2,
                 best_wins = best_wins + CASE WHEN current_wins = best_wins THEN $2 ELSE 0 END
             WHERE id = $1",
            self.player,
            win,
        );
        streak.push(" RETURNING ").push(SORT_KEY).push(" AS sort_key");
        let rows = db.fetch(streak).await?;
        let sort_key: Option<&str> = rows.first().map_or(Ok(None), |row| row.get("sort_key"))?;

        let against = match self.opponent {
            Competitor::Ai(_) => Scope::VsAi,
            Competitor::Player(_) | Competitor::Nameless => Scope::VsPeople,
        };
        let tallies = sql!(
            "INSERT INTO tallies (player, scope, games, wins, losses, sort_key)
             VALUES ($1, $4, 1, $2, $3, $8), ($1, $5, 1, $2, $3, $8), ($1, $6, 1, $2, $3, $8), ($1, $7, 1, $2, $3, $8)
             ON CONFLICT (player, scope) DO UPDATE
             SET games = tallies.games + 1, wins = tallies.wins + $2, losses = tallies.losses + $3",
            self.player,
            win,
            loss,
            scope_name(Scope::All),
            scope_name(against),
            scope_name(Scope::As(self.side.color)),
            scope_name(Scope::Under(self.rule)),
            sort_key,
        );
        db.execute(tallies).await?;

        if let Competitor::Player(opponent) = self.opponent {
            let head_to_head = sql!(
                "INSERT INTO rivalries (player, opponent, games, wins, losses) VALUES ($1, $4, 1, $2, $3)
                 ON CONFLICT (player, opponent) DO UPDATE
                 SET games = rivalries.games + 1, wins = rivalries.wins + $2, losses = rivalries.losses + $3",
                self.player,
                win,
                loss,
                opponent,
            );
            db.execute(head_to_head).await?;
        }
        Ok(())
    }
}
