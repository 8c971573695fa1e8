//! Games that came from files, and that belong to whoever brought them.

use std::sync::Arc;

use gomoku_records::{Info, Termination};

use super::{Error, Game, GameFilter, GameId, Games, Result, Snapshot};
use crate::{
    digest::Digest,
    players::{self, Identity, PlayerId},
};

/// How many games of an archive commit together. Other writes get in between.
const BATCH: usize = 50;

/// What a file says of its game, beyond the moves, the names and the winner.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Source {
    pub info: Info,
    pub termination: Option<Termination>,
}

/// A game for an archive.
#[derive(Clone)]
pub struct ArchiveEntry {
    pub game: Arc<Snapshot>,
    /// A maker has only one game with each.
    pub fingerprint: Digest,
}

impl Game {
    /// The maker of a public import, who alone may act in it.
    pub(super) fn keeper(&self) -> Option<&Identity> {
        self.created_by.as_ref().filter(|_| self.imported && self.public)
    }
}

impl Games {
    /// Stores the entries that the maker does not have yet, and gives the stored game for each.
    pub async fn archive(
        &self,
        maker: PlayerId,
        entries: &[ArchiveEntry],
    ) -> Result<Vec<Arc<Snapshot>>> {
        let mut games = Vec::with_capacity(entries.len());
        for batch in entries.chunks(BATCH) {
            let stored = self.store.archive(maker, batch.to_vec()).await?;
            games.extend(stored.ok_or(players::Error::InvalidToken)?);
        }
        Ok(games)
    }

    pub(super) async fn delete(&self, id: GameId, caller: PlayerId) -> Result<()> {
        let game = self.game(id).await?;
        let maker = game.created_by.as_ref().filter(|_| game.imported);
        let maker = maker.ok_or(Error::NotDeletable)?;
        if maker.id != caller {
            let detail = format!("only {}, who imported the game, can delete it", maker.name);
            return Err(players::Error::NotYourSeat(detail).into());
        }
        // Whoever is watching sees it end.
        self.call_off(id).await?;
        Ok(self.store.delete(maker.id, vec![id]).await?)
    }

    pub(super) async fn delete_imports(&self, maker: PlayerId) -> Result<()> {
        let uncounted = GameFilter { counted: Some(false), ..GameFilter::games_of(maker) };
        self.for_each_batch(&uncounted, async |games| {
            let imports = games.iter().filter(|game| game.imported);
            self.store.delete(maker, imports.map(|game| game.id).collect()).await
        })
        .await
    }
}
