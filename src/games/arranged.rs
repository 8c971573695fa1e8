//! What is done to a game by someone who does not play in it.

use std::sync::Arc;

use gomoku_rules::Color;

use super::{
    Answer, Arrangement, Effect, Game, GameId, Games, Holder, Result, Snapshot,
    create::ensure_coherent,
};
use crate::{jobs::Queue, players::Identity};

impl Games {
    /// Checks that a game could be arranged with these settings.
    pub fn check_arrangement(&self, arrangement: &Arrangement) -> Result<()> {
        let settings = arrangement.new_game()?;
        ensure_coherent(&settings.game([Holder::Open, Holder::Open], self.clock.now())?)
    }

    /// A game that has begun, between players who have each asked for one. It is not stored.
    pub async fn arrange(&self, arrangement: &Arrangement, players: [Identity; 2]) -> Result<Game> {
        let now = self.clock.now();
        let game = arrangement.new_game()?.game(players.map(Holder::Registered), now)?;
        let mut game = game.with_standing_limits(self.rated_idle);
        self.begin(&mut game, now).await?;
        Ok(game)
    }

    /// Gets a job, with the game's id, in the commit that ends a tournament's game.
    pub const fn tournament_reports(&self) -> &Queue {
        &self.tournament_reports
    }

    /// Ends a game that is on with this result. No `winner` is a draw.
    pub async fn adjudicate(&self, id: GameId, winner: Option<Color>) -> Result<Answer> {
        let ended = self.amend(id, async |game| {
            let winner = winner.map(|color| game.play.seat_of(color));
            Ok(game.play.adjudicate(winner, self.clock.now())?)
        });
        Ok(Answer::new(ended.await?, Effect::Done))
    }

    /// Aborts the game, however far it has come, unless it has ended.
    pub async fn call_off(&self, id: GameId) -> Result<Arc<Snapshot>> {
        self.amend(id, async |game| {
            if game.is_live() {
                game.play.annul()?;
            }
            Ok(())
        })
        .await
    }
}
