//! What is done to a game by someone who does not play in it.

use gomoku_rules::Color;

use super::{
    Answer, Effect, Error, Game, GameId, Games, Holder, NewGame, Result, Snapshot,
    commit::ATTEMPTS, create::ensure_coherent, store::Change,
};
use crate::{db::Sql, players::Identity};

impl Games {
    /// Checks that a game could be arranged with these settings.
    pub fn check_arrangement(&self, settings: &NewGame) -> Result<()> {
        ensure_coherent(&settings.game([Holder::Open, Holder::Open], self.clock.now())?)
    }

    /// A game that has begun, between players who have each asked for one. It is not stored.
    pub async fn arrange(&self, settings: &NewGame, players: [Identity; 2]) -> Result<Game> {
        let now = self.clock.now();
        let game = settings.game(players.map(Holder::Registered), now)?;
        let mut game = game.with_idle_limit(self.rated_idle);
        self.begin(&mut game, now).await?;
        Ok(game)
    }

    /// Stores an arranged game if each of `claims` changes one row, and otherwise changes nothing.
    pub async fn add_arranged(&self, game: Game, claims: Vec<Sql>) -> Result<bool> {
        let change = Change { created: Some(Snapshot::new(game)), claims, ..Change::default() };
        Ok(self.commit(change).await?.is_ok())
    }

    /// Ends a game that is on with this result. No `winner` is a draw.
    pub async fn adjudicate(&self, id: GameId, winner: Option<Color>) -> Result<Answer> {
        for _ in 0..ATTEMPTS {
            let game = self.game(id).await?;
            let mut draft = Game::clone(&game);
            draft
                .play
                .adjudicate(winner.map(|color| game.play.seat_of(color)), self.clock.now())?;
            let (change, _) = self.revise(&game, draft);
            if let Ok(Some(ended)) = self.commit(change).await? {
                return Ok(Answer::new(ended, Effect::Done));
            }
        }
        Err(Error::LostRace)
    }
}
