//! What every command shares: a current game to start from, one commit, and safe repeats.

use std::sync::Arc;

use super::{
    Answer, Error, Game, GameId, Games, Result, Snapshot,
    live::notify_players,
    store::{Change, Conflict, Receipt, Revision},
};
use crate::{
    http::idempotency::IdempotencyKey,
    players::Caller,
    shares::{ClientId, workers},
};

/// How often a command that may be applied to a newer game is tried.
const ATTEMPTS: usize = 8;

/// What any command on a game comes with.
pub struct Request {
    pub caller: Caller,
    /// Who is charged for the AI's time.
    pub client: ClientId,
    pub idempotency: Option<IdempotencyKey>,
    /// The version that the caller last saw, if they said.
    pub version: Option<i64>,
    /// Whether they would rather not wait for the AI's reply.
    pub respond_async: bool,
}

impl Games {
    /// The game as it stands, ended if it has lapsed.
    pub async fn game(&self, id: GameId) -> Result<Arc<Snapshot>> {
        self.find(id).await?.ok_or_else(|| Error::NotFound(id.to_string()))
    }

    /// The same, for a game that may have been deleted.
    pub(super) async fn find(&self, id: GameId) -> Result<Option<Arc<Snapshot>>> {
        for _ in 0..ATTEMPTS {
            let Some(stored) = self.store.game(id).await? else { return Ok(None) };
            let Some(ended) = stored.lapsed(self.clock.now()) else { return Ok(Some(stored)) };
            let (change, _) = self.revise(&stored, ended);
            if let Ok(ended) = self.commit(change).await? {
                return Ok(ended);
            }
        }
        Err(Error::LostRace)
    }

    /// Commits what `edit` makes of the current game, for a change that no request can repeat.
    pub(super) async fn amend(
        &self,
        id: GameId,
        edit: impl AsyncFn(&mut Game) -> Result<()>,
    ) -> Result<Arc<Snapshot>> {
        for _ in 0..ATTEMPTS {
            let game = self.game(id).await?;
            let mut draft = Game::clone(&game);
            edit(&mut draft).await?;
            let (change, _) = self.revise(&game, draft);
            if let Ok(stored) = self.commit(change).await? {
                return Ok(stored.unwrap_or(game));
            }
        }
        Err(Error::LostRace)
    }

    /// The game, if it is at the `version` that the caller gave.
    pub async fn game_for(&self, id: GameId, version: Option<i64>) -> Result<Arc<Snapshot>> {
        let game = self.game(id).await?;
        match version {
            Some(given) if given != game.version => {
                Err(Error::StaleVersion { given, current: game.version })
            }
            _ => Ok(game),
        }
    }

    /// Commits what `decide` comes to, unless the request is a repeat and has its answer already.
    /// If another change gets in first, `decide` is asked again; it may give up with an error.
    pub(super) async fn transact<E: From<Error>>(
        &self,
        request: &Request,
        mut decide: impl AsyncFnMut() -> std::result::Result<(Change, Answer), E>,
    ) -> std::result::Result<Answer, E> {
        for _ in 0..ATTEMPTS {
            let (mut change, answer) = match decide().await {
                Ok(decision) => decision,
                // A repeat is most often refused, as its first has taken effect.
                Err(refusal) => return self.first_answer(request).await?.ok_or(refusal),
            };
            if let Some(key) = request.idempotency.clone() {
                change.receipt =
                    Some(Receipt { key, answer: answer.clone(), at: self.clock.now() });
            }
            let conflict = match self.commit(change).await? {
                Ok(Some(stored)) if stored.id == answer.game.id => {
                    return Ok(Answer { game: stored, ..answer });
                }
                Ok(_) => return Ok(answer),
                Err(conflict) => conflict,
            };
            if let Some(first) = self.first_answer(request).await? {
                return Ok(first);
            }
            match conflict {
                Conflict::TooManyJobs => return Err(Error::from(workers::Error::QueueFull).into()),
                Conflict::TooManyChallenges => return Err(Error::TooManyChallenges.into()),
                Conflict::NewerVersion | Conflict::Repeat | Conflict::Guest => {}
            }
        }
        Err(Error::LostRace.into())
    }

    /// The change that makes `draft` the next version of `old`, and the game that results. A draft
    /// that differs in nothing is no new version.
    pub(super) fn revise(&self, old: &Arc<Snapshot>, mut draft: Game) -> (Change, Arc<Snapshot>) {
        if draft == ***old {
            return (Change::default(), Arc::clone(old));
        }
        draft.version += 1;
        draft.updated_at = self.clock.now().max(old.updated_at);
        let new = Snapshot::new(draft);
        let revision = Revision { old: Arc::clone(old), new: Arc::clone(&new) };
        let report = (new.tournament.is_some() && old.is_live() && !new.is_live())
            .then(|| self.tournament_reports.job(ClientId(0), new.id.to_string()));
        (Change { revised: Some(revision), report, ..Change::default() }, new)
    }

    async fn first_answer(&self, request: &Request) -> Result<Option<Answer>> {
        let Some(idempotency) = &request.idempotency else { return Ok(None) };
        match self.store.receipt(&idempotency.key, self.clock.now()).await? {
            Some(first) if first.content != idempotency.content.short() => Err(Error::KeyReused),
            first => Ok(first.map(|first| first.answer)),
        }
    }

    /// Runs as its own task, so that a client who hangs up cannot part a commit from its event.
    pub(super) async fn commit(
        &self,
        change: Change,
    ) -> Result<std::result::Result<Option<Arc<Snapshot>>, Conflict>> {
        if let Change { revised: None, created: None, receipt: None, job: None, .. } = change {
            return Ok(Ok(None));
        }
        let store = self.store.clone();
        let topics = self.topics.clone();
        let mailboxes = self.mailboxes.clone();
        let reported_to = change.report.is_some().then(|| self.tournament_reports.clone());
        let task = tokio::spawn(async move {
            let created = change.created.clone();
            let committed = store.commit(change).await?;
            if let Ok(revised) = &committed {
                for game in revised.iter().chain(&created) {
                    topics.publish(Arc::clone(game));
                    notify_players(&mailboxes, game);
                }
                if let Some(queue) = reported_to {
                    queue.wake();
                }
            }
            Ok(committed)
        });
        task.await.map_err(|_| Error::Internal("a commit was cut short"))?
    }
}
