//! Ends the games that nobody has acted in. Every replica does; the conditional write makes it happen once.

use futures_util::future::join_all;

use super::{Games, Result};
use crate::jobs::Backlog;

const BATCH: u8 = 200;

impl Games {
    /// Loading an overdue game ends it.
    pub(super) async fn end_overdue_games(&self) -> Result<Backlog> {
        let overdue = self.store.overdue(self.clock.now(), BATCH.into()).await?;
        for loaded in join_all(overdue.iter().map(|&id| self.game(id))).await {
            loaded?;
        }
        Ok(if overdue.len() == usize::from(BATCH) { Backlog::More } else { Backlog::Empty })
    }
}
