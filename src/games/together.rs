//! Stores arranged games in one commit with the write of the feature that arranged them.

use std::sync::Arc;

use super::{Error, Game, Games, Result, Snapshot, live::notify_players, store::Change};
use crate::db::{self, Connection, Rollback, Write};

struct Together<W> {
    write: W,
    games: Vec<Arc<Change>>,
}

impl<W: Write> Write for Together<W> {
    type Output = W::Output;
    type Conflict = W::Conflict;

    async fn apply(
        &self,
        db: &mut Connection<'_>,
    ) -> std::result::Result<W::Output, Rollback<W::Conflict>> {
        let output = self.write.apply(db).await?;
        for game in &self.games {
            game.apply(db).await.map_err(|rollback| match rollback {
                Rollback::Failure(error) => error,
                // It has no guest, challenge or receipt to be refused for.
                Rollback::Conflict(conflict) => {
                    db::Error::unreadable(format_args!("an arranged game met {conflict:?}"))
                }
            })?;
        }
        Ok(output)
    }
}

impl Games {
    /// Commits `write` and all the games, or after its conflict nothing.
    pub async fn add_arranged<W: Write>(
        &self,
        games: Vec<Game>,
        write: W,
    ) -> Result<std::result::Result<W::Output, W::Conflict>> {
        let snapshot = |game: Game| Snapshot::new(game.with_standing_limits(self.rated_idle));
        let games: Vec<_> = games.into_iter().map(snapshot).collect();
        let changes = games.iter().map(|game| Arc::new(self.store.creation(Arc::clone(game))));
        let together = Together { write, games: changes.collect() };
        let db = self.store.db.clone();
        let mailboxes = self.mailboxes.clone();
        // As its own task, a caller that is dropped cannot part the commit from its notices.
        let task = tokio::spawn(async move {
            let outcome = db.write(together).await?;
            if outcome.is_ok() {
                for game in &games {
                    notify_players(&mailboxes, game);
                }
            }
            Ok(outcome)
        });
        task.await.map_err(|_| Error::Internal("a commit was cut short"))?
    }
}
