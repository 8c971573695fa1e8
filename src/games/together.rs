//! Stores many arranged games in one commit with another feature's write, as a tournament's round needs.

use std::sync::Arc;

use super::{Game, Games, Result, Snapshot, live::notify_players, store::Change};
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
                // It has no guest, challenge, claim or receipt to be refused for.
                Rollback::Conflict(conflict) => {
                    db::Error::unreadable(format_args!("an arranged game met {conflict:?}"))
                }
            })?;
        }
        Ok(output)
    }
}

impl Games {
    /// Commits `write` and all the games, or after its conflict nothing. The players are told only
    /// if this is awaited to its end.
    pub async fn add_all_arranged<W: Write>(
        &self,
        games: Vec<Game>,
        write: W,
    ) -> Result<std::result::Result<W::Output, W::Conflict>> {
        let snapshot = |game: Game| Snapshot::new(game.with_standing_limits(self.rated_idle));
        let games: Vec<_> = games.into_iter().map(snapshot).collect();
        let changes = games.iter().map(|game| Arc::new(self.store.creation(Arc::clone(game))));
        let outcome = self.store.db.write(Together { write, games: changes.collect() }).await?;
        if outcome.is_ok() {
            for game in &games {
                notify_players(&self.mailboxes, game);
            }
        }
        Ok(outcome)
    }
}
