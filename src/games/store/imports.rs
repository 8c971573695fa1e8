//! Adds archives, and deletes imports.

use std::{convert::Infallible, sync::Arc};

use super::{Snapshot, Store, listings};
use crate::{
    db::{self, Connection, Rollback, Write, sql},
    games::{ArchiveEntry, GameId},
    players::{self, PlayerId},
};

impl Store {
    /// The game that stands for each entry, or `None` if the maker has been erased.
    pub async fn archive(
        &self,
        maker: PlayerId,
        entries: Vec<ArchiveEntry>,
    ) -> db::Result<Option<Vec<Arc<Snapshot>>>> {
        let entries: Arc<[_]> = entries.into();
        let archive = Archive { maker, entries: Arc::clone(&entries) };
        let Ok(ids) = self.db.write(archive).await? else { return Ok(None) };
        let mut games = Vec::with_capacity(ids.len());
        for (id, ArchiveEntry { game, .. }) in ids.into_iter().zip(entries.iter()) {
            games.extend(if id == game.id {
                Some(Arc::clone(game))
            } else {
                self.game(id).await?
            });
        }
        Ok(Some(games))
    }

    /// Deletes those of the games that are the maker's.
    pub async fn delete(&self, maker: PlayerId, games: Vec<GameId>) -> db::Result<()> {
        if !games.is_empty() {
            let Ok(()) = self.db.write(Delete { maker, games }).await?;
        }
        Ok(())
    }
}

struct Archive {
    maker: PlayerId,
    entries: Arc<[ArchiveEntry]>,
}

struct MakerErased;

impl Write for Archive {
    type Output = Vec<GameId>;
    type Conflict = MakerErased;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<Vec<GameId>, Rollback<MakerErased>> {
        // Two uploads of one file take turns, and the second finds the first's games.
        if players::store::lock(db, self.maker).await?.is_none() {
            return Err(Rollback::Conflict(MakerErased));
        }
        let mut ids = Vec::with_capacity(self.entries.len());
        for ArchiveEntry { game, fingerprint } in self.entries.iter() {
            let known = sql!(
                "SELECT id FROM games WHERE created_by = $1 AND fingerprint = $2",
                self.maker,
                fingerprint.short(),
            );
            if let Some(row) = db.fetch(known).await?.pop() {
                ids.push(row.parse("id")?);
                continue;
            }
            let insert = sql!(
                "INSERT INTO games (id, version, document, created_by, fingerprint) VALUES ($1, $2, $3, $4, $5)",
                game.id.to_string(),
                game.version,
                game.document.as_str(),
                self.maker,
                fingerprint.short(),
            );
            db.execute(insert).await?;
            listings::write(db, game).await?;
            ids.push(game.id);
        }
        Ok(ids)
    }
}

struct Delete {
    maker: PlayerId,
    games: Vec<GameId>,
}

impl Write for Delete {
    type Output = ();
    type Conflict = Infallible;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Infallible>> {
        for id in &self.games {
            // The game is locked before its entries, as by every other write.
            let lock = sql!(
                "UPDATE games SET deadline = NULL WHERE id = $1 AND created_by = $2 RETURNING seq",
                id.to_string(),
                self.maker,
            );
            let Some(row) = db.fetch(lock).await?.pop() else { continue };
            let seq: i64 = row.get("seq")?;
            db.execute(sql!("DELETE FROM listings WHERE game = $1", seq)).await?;
            db.execute(sql!("DELETE FROM games WHERE seq = $1", seq)).await?;
        }
        Ok(())
    }
}
