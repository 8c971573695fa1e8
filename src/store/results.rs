//! Enters a result in the players' records.

use gomoku_rules::{Color, Seat};

use super::{
    Result,
    games::player_key,
    ratings,
    sql::{Connection, sql},
};
use crate::model::{Game, Scope, Verdict};

/// Counts a game that has just ended, if it is one that counts.
pub async fn count(db: &mut Connection<'_>, game: &Game) -> Result<()> {
    let mut players: Vec<_> = Seat::ALL
        .into_iter()
        .filter_map(|seat| Some((player_key(game, seat)?, seat, game.verdict(seat)?)))
        .collect();
    players.sort_by_key(|&(key, ..)| key);

    for &(key, seat, verdict) in &players {
        let [win, loss] = [Verdict::Win, Verdict::Loss].map(|kind| i64::from(verdict == kind));
        // This locks the player's row, so that their games are counted and rated one at a time.
        let streak = sql!(
            "UPDATE players SET current_wins = (current_wins + 1) * $2,
                 best_wins = best_wins + CASE WHEN current_wins = best_wins THEN $2 ELSE 0 END
             WHERE key = $1",
            key,
            win,
        );
        db.execute(streak).await?;

        let tallies = sql!(
            "INSERT INTO tallies (player, scope, games, wins, losses)
             VALUES ($1, $4, 1, $2, $3), ($1, $5, 1, $2, $3), ($1, $6, 1, $2, $3), ($1, $7, 1, $2, $3)
             ON CONFLICT (player, scope) DO UPDATE
             SET games = tallies.games + 1, wins = tallies.wins + $2, losses = tallies.losses + $3",
            key,
            win,
            loss,
            scope_name(Scope::All),
            scope_name(if game.ai().is_some() { Scope::VsAi } else { Scope::VsPeople }),
            scope_name(Scope::As(game.play.color_of(seat))),
            scope_name(Scope::Under(game.play.position().rule())),
        );
        db.execute(tallies).await?;

        if let Some(opponent) = player_key(game, !seat) {
            let rivalry = sql!(
                "INSERT INTO rivalries (player, opponent, games, wins, losses) VALUES ($1, $4, 1, $2, $3)
                 ON CONFLICT (player, opponent) DO UPDATE
                 SET games = rivalries.games + 1, wins = rivalries.wins + $2, losses = rivalries.losses + $3",
                key,
                win,
                loss,
                opponent,
            );
            db.execute(rivalry).await?;
        }
    }
    if game.rated && !players.is_empty() {
        ratings::update(db, game).await?;
    }
    Ok(())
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
