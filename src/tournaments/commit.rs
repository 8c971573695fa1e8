//! What every change shares. A result, the round that it lets start and all that round's games are
//! one conditional write, so a round starts exactly once, and is never half started.

use std::{thread, time::Duration};

use tokio::time::sleep;

use super::{
    Error, Result, Tournament, Tournaments,
    store::{self, Conflict, Save},
};
use crate::{
    games::{self, Game, GameId, TournamentId},
    http::idempotency::IdempotencyKey,
    shares::{ClientId, workers},
};

/// How often a change is tried while other replicas' changes get in first.
const ATTEMPTS: u32 = 30;
const MAX_RETRY_PAUSE: Duration = Duration::from_millis(20);

/// What any change comes with.
pub struct Origin {
    /// Who is charged for pairing.
    pub client: ClientId,
    pub idempotency: Option<IdempotencyKey>,
}

/// A tournament that is being changed.
pub struct Draft {
    pub tournament: Tournament,
    /// A game that is to end with the change.
    pub called_off: Option<GameId>,
}

impl Tournaments {
    /// Stores a new tournament, unless the request is a repeat.
    pub(super) async fn add(&self, origin: &Origin, tournament: Tournament) -> Result<Tournament> {
        let save = Save::new(None, &tournament, origin.idempotency.clone(), Vec::new());
        match self.db.write(save).await? {
            Ok(()) => Ok(tournament),
            Err(conflict) => self.repeated(origin).await?.ok_or(match conflict {
                Conflict::TooManyTournaments => Error::TooManyTournaments,
                Conflict::NewerVersion | Conflict::Repeat => Error::LostRace,
            }),
        }
    }

    /// Commits what `edit` does, with any round that then falls due. It is asked again if another
    /// change gets in first.
    pub(super) async fn change(
        &self,
        origin: &Origin,
        id: TournamentId,
        edit: impl AsyncFn(&mut Draft) -> Result<()>,
    ) -> Result<Tournament> {
        let _turn = self.turns.wait(id).await;
        for _ in 0..ATTEMPTS {
            // In this order, a twin of the request is either found or makes the write conflict.
            let old = self.tournament(id).await?;
            if let Some(current) = self.repeated(origin).await? {
                return Ok(current);
            }
            let mut draft = Draft { tournament: old.clone(), called_off: None };
            edit(&mut draft).await?;
            self.start_due_rounds(origin.client, &mut draft.tournament).await?;
            if draft.tournament == old {
                return Ok(old);
            }
            if let Some(stored) = Box::pin(self.commit(origin, &old, draft)).await? {
                return Ok(stored);
            }
            sleep(MAX_RETRY_PAUSE.mul_f64(rand::random())).await;
        }
        Err(Error::LostRace)
    }

    /// Pairs the next round by the tournament's system, and starts it.
    pub(super) async fn pair_round(
        &self,
        client: ClientId,
        tournament: &mut Tournament,
    ) -> Result<()> {
        let task = tournament.pairing_task()?;
        let estimate = Duration::from_micros((tournament.entrants.len() as u64).pow(2));
        // The matching keeps its buffers, 40 MB for the largest field, until its thread ends.
        let on_own_thread = |(): &mut ()| thread::spawn(task).join();
        let pairings = self.pairing.run(client, estimate, on_own_thread).await?;
        tournament.start_round(pairings.map_err(|_| workers::Error::Panicked)?);
        Ok(())
    }

    /// A round of nothing but forfeits is over at once, so more than one may be due.
    async fn start_due_rounds(&self, client: ClientId, tournament: &mut Tournament) -> Result<()> {
        while tournament.is_round_due() {
            match self.pair_round(client, tournament).await {
                Err(Error::TooFewPlayers) => tournament.cut_short(),
                started => started?,
            }
        }
        Ok(())
    }

    /// The tournament as it is now, if the request has taken effect before.
    async fn repeated(&self, origin: &Origin) -> Result<Option<Tournament>> {
        let Some(key) = &origin.idempotency else { return Ok(None) };
        match store::receipts::find(&self.db, key, self.clock.now()).await? {
            Some(receipt) if receipt.content != key.content.short() => Err(Error::KeyReused),
            Some(receipt) => self.tournament(receipt.tournament).await.map(Some),
            None => Ok(None),
        }
    }

    /// Gives the tournament as it is stored, unless something else got in first.
    async fn commit(
        &self,
        origin: &Origin,
        old: &Tournament,
        draft: Draft,
    ) -> Result<Option<Tournament>> {
        let Draft { tournament: mut new, called_off } = draft;
        new.header.version += 1;
        new.header.updated_at = self.clock.now().max(old.header.updated_at);
        let games = self.arrange_games(&new, old.rounds.len()).await?;
        let queue = self.games.tournament_reports();
        let jobs = called_off.iter().map(|game| queue.job(origin.client, game.to_string()));
        let save = Save::new(Some(old), &new, origin.idempotency.clone(), jobs.collect());

        // As its own task, a client who hangs up cannot part the commit from its events.
        let tournaments = self.clone();
        let task = tokio::spawn(async move {
            if tournaments.games.add_arranged(games, save).await?.is_err() {
                return Ok(None);
            }
            tournaments.publish(&new);
            if let Some(game) = called_off
                && let Err(error) = tournaments.games.call_off(game).await
            {
                tracing::warn!(%error, "a game will be called off by its job");
            }
            Ok(Some(new))
        });
        task.await.map_err(|_| games::Error::Internal("a commit was cut short"))?
    }

    /// The games of the rounds after the first `started`.
    async fn arrange_games(&self, tournament: &Tournament, started: usize) -> Result<Vec<Game>> {
        let Some(arrangement) = &tournament.settings().game else { return Ok(Vec::new()) };
        let public = tournament.settings().public;
        let mut games = Vec::new();
        for board in tournament.rounds[started..].iter().flatten() {
            let Some(id) = board.game else { continue };
            let players =
                board.pairing.players().filter_map(|one| tournament.entrants[one].player());
            let players = <[_; 2]>::try_from(players.cloned().collect::<Vec<_>>())
                .map_err(|_| games::Error::Internal("an online pairing lacks a player"))?;
            let game = self.games.arrange(arrangement, players).await?;
            games.push(Game { id, public, tournament: Some(tournament.header.id), ..game });
        }
        Ok(games)
    }
}
