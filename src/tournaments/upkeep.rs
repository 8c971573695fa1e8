//! Keeps the tournaments in step with their games and their players. Each task is safe to do again.

use gomoku_pairing::Outcome;
use gomoku_rules::Seat;

use super::{
    Error, Result, Tournaments,
    commit::{Draft, Origin},
    store,
};
use crate::{
    db::{self, Paging},
    games::{Game, Holder},
    jobs::Job,
    players::PlayerId,
    shares::ClientId,
};

/// How many jobs are done at once. Those of one tournament take turns.
const CONCURRENCY: usize = 4;
const ERASURE_BATCH: u8 = 50;

impl Tournaments {
    /// Takes a player whose account has been erased out of their tournaments.
    pub async fn erase(&self, player: PlayerId) -> Result<()> {
        let origin = Origin { client: ClientId(player.0), idempotency: None };
        let drop_them = async |Draft { tournament, .. }: &mut Draft| {
            tournament.drop_the_erased();
            Ok(())
        };
        loop {
            let batch =
                store::lists::ids_of(&self.db, player, &Paging::first(ERASURE_BATCH)).await?;
            for &id in &batch.items {
                match self.change(&origin, id, drop_them).await {
                    // A damaged tournament must not hold up the others.
                    Ok(_) | Err(Error::Database(db::Error::Unreadable(_))) => {}
                    Err(error) => return Err(error),
                }
                self.db.execute(store::unlink(id, player)).await?;
            }
            if batch.next.is_none() {
                return Ok(());
            }
        }
    }

    pub(super) async fn run_game_jobs(&self) {
        let queue = self.games.tournament_reports();
        queue.run(CONCURRENCY, async |job| self.settle(job).await).await;
    }

    /// A game has a job when it ends, and when the organiser's result is to end it.
    async fn settle(&self, job: &Job) -> Result<()> {
        let game = self.games.game(job.payload.parse().map_err(db::Error::unreadable)?).await?;
        if game.is_live() {
            self.games.call_off(game.id).await?;
        } else if let Some(id) = game.tournament {
            let record = async |Draft { tournament, .. }: &mut Draft| {
                tournament.record_game(game.id, outcome_of(&game));
                Ok(())
            };
            self.change(&Origin { client: job.client, idempotency: None }, id, record).await?;
        }
        Ok(())
    }
}

fn outcome_of(game: &Game) -> Outcome {
    let Some(outcome) = game.play.outcome() else {
        // It was aborted. If that was by an erasure, whoever is left has won.
        return match &game.holders {
            [Holder::Registered(_), Holder::Erased(_)] => Outcome::First,
            [Holder::Erased(_), Holder::Registered(_)] => Outcome::Second,
            _ => Outcome::Neither,
        };
    };
    match outcome.winner {
        Some(Seat::One) => Outcome::First,
        Some(Seat::Two) => Outcome::Second,
        None => Outcome::Draw,
    }
}
