//! What every command shares: a current game to start from, one commit, and safe repeats.

use std::sync::Arc;

use super::{App, Caller, Error, Result};
use crate::{
    model::{Answer, Game, GameId, Retry, now},
    store::{Change, Receipt, Write},
};

/// How often a command that may be applied to a newer game is tried.
const ATTEMPTS: usize = 8;

/// What any command on a game comes with.
pub struct Request {
    pub caller: Caller,
    pub retry: Option<Retry>,
    /// The version that the caller last saw, if they said.
    pub version: Option<i64>,
}

impl App {
    /// The game as it stands, with any deadline that has passed already applied.
    pub async fn game(&self, id: GameId) -> Result<Arc<Game>> {
        for _ in 0..ATTEMPTS {
            let stored =
                self.store.game(id).await?.ok_or_else(|| Error::GameNotFound(id.to_string()))?;
            let Some(ended) = stored.expired(now()) else { return Ok(Arc::new(stored)) };
            let (change, ended) = revise(&Arc::new(stored), ended);
            if self.commit(change).await? {
                return Ok(ended);
            }
        }
        Err(Error::LostRace)
    }

    /// The game, if it is at the `version` that the caller gave.
    pub(super) async fn game_for(&self, id: GameId, version: Option<i64>) -> Result<Arc<Game>> {
        let game = self.game(id).await?;
        match version.filter(|&given| given != game.version) {
            Some(given) => Err(Error::StaleVersion { given, current: game.version }),
            None => Ok(game),
        }
    }

    /// Commits what `decide` comes to, unless the request is a repeat and has its answer already.
    /// If another change gets in first, `decide` is asked again; it may give up with an error.
    pub(super) async fn transact(
        &self,
        request: &Request,
        mut decide: impl AsyncFnMut() -> Result<(Change, Answer)>,
    ) -> Result<Answer> {
        for _ in 0..ATTEMPTS {
            if let Some(first) = self.first_answer(request).await? {
                return Ok(first);
            }
            let (mut change, answer) = match decide().await {
                Ok(decision) => decision,
                // The refusal may be due to a twin of this request that has just been committed.
                Err(refusal) => return self.first_answer(request).await?.ok_or(refusal),
            };
            let receipt = |retry| Receipt { retry, answer: answer.clone(), at: now() };
            change.receipt = request.retry.clone().map(receipt);
            if self.commit(change).await? {
                return Ok(answer);
            }
        }
        Err(Error::LostRace)
    }

    async fn first_answer(&self, request: &Request) -> Result<Option<Answer>> {
        let Some(retry) = &request.retry else { return Ok(None) };
        match self.store.receipt(&retry.key, now()).await? {
            Some((_, first)) if first != retry.request.as_str() => Err(Error::KeyReused),
            kept => Ok(kept.map(|(answer, _)| answer)),
        }
    }

    /// Runs as its own task, so that a client who hangs up cannot part a commit from its event.
    async fn commit(&self, change: Change) -> Result<bool> {
        if let Change { updated: None, created: None, receipt: None } = change {
            return Ok(true);
        }
        let (store, hub) = (Arc::clone(&self.store), Arc::clone(&self.hub));
        let task = tokio::spawn(async move {
            let changed = change.updated.as_ref().map(|(_, new)| Arc::clone(new));
            let committed = store.write(Write::Games(change)).await?;
            if let Some(game) = changed.filter(|_| committed) {
                hub.publish(game);
            }
            Ok(committed)
        });
        task.await.map_err(|_| Error::Internal("a commit was cut short"))?
    }
}

/// The change that makes `draft` the next version of `old`, and the game that results. A draft that
/// differs in nothing is no new version.
pub fn revise(old: &Arc<Game>, mut draft: Game) -> (Change, Arc<Game>) {
    if draft == **old {
        return (Change::default(), Arc::clone(old));
    }
    draft.version += 1;
    draft.updated_at = now().max(old.updated_at);
    let new = Arc::new(draft);
    (Change { updated: Some((Arc::clone(old), Arc::clone(&new))), ..Change::default() }, new)
}
