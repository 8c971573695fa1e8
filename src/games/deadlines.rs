//! Ends the games that nobody has acted in. Every replica does; the conditional write makes it happen once.

use std::time::Duration;

use futures_util::future::join_all;

use super::{Error, Games, store::Overdue};
use crate::{db, jobs::Backlog};

const BATCH: u8 = 200;
/// How long a game that cannot be ended stays out of the others' way.
const RETRY: Duration = Duration::from_secs(1);
const RETRY_DAMAGED: Duration = Duration::from_mins(10);

impl Games {
    pub(super) async fn end_overdue_games(&self) -> db::Result<Backlog> {
        let overdue = self.store.overdue(self.clock.now(), BATCH.into()).await?;
        for ended in join_all(overdue.iter().map(|game| self.end(game))).await {
            ended?;
        }
        Ok(if overdue.len() == usize::from(BATCH) { Backlog::More } else { Backlog::Empty })
    }

    /// Loading an overdue game ends it.
    async fn end(&self, overdue: &Overdue) -> db::Result<()> {
        let next_look = match self.game(overdue.id).await {
            Ok(game) if game.version != overdue.version => return Ok(()),
            // An upgrade has left its deadline to be worked out.
            Ok(game) => game.deadline(),
            Err(error) => {
                tracing::warn!(%error, seq = overdue.seq, "cannot end an overdue game");
                let is_damaged = matches!(error, Error::Database(db::Error::Unreadable(_)));
                Some(self.clock.now() + if is_damaged { RETRY_DAMAGED } else { RETRY })
            }
        };
        self.store.reschedule(overdue, next_look).await
    }
}
