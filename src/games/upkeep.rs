//! Keeps the games in step with their players' accounts. Each task goes a batch at a time, so that
//! other requests get in between, and is safe to do again.

use std::sync::Arc;

use super::{Error, GameId, Games, Result, Snapshot, Status, listing::GameFilter};
use crate::{
    db::{self, Page, Paging},
    players::PlayerId,
};

const BATCH: u8 = 50;

impl Games {
    /// Ends the games of a player who has been erased, and deletes their imports and their list.
    pub async fn erase(&self, player: PlayerId) -> Result<()> {
        // Loading such a game ends it.
        self.for_each_batch(&GameFilter::live_games_of(player), async |_| Ok(())).await?;
        self.delete_imports(player).await?;
        while self.store.shorten_list(player).await? > 0 {}
        Ok(())
    }

    /// Brings the lists up to date with whether the player is private.
    pub async fn relist(&self, player: PlayerId) -> Result<()> {
        let finished =
            GameFilter { status: Some(Status::Finished), ..GameFilter::games_of(player) };
        self.for_each_batch(&finished, async |games| self.store.relist(games).await).await
    }

    pub(super) async fn for_each_batch(
        &self,
        filter: &GameFilter,
        task: impl AsyncFn(Vec<Arc<Snapshot>>) -> db::Result<()>,
    ) -> Result<()> {
        let mut paging = Paging::first(BATCH);
        loop {
            let Page { items: ids, next } = self.own_game_ids(filter, &paging).await?;
            let mut games = Vec::new();
            for id in ids {
                games.extend(self.readable_game(id).await?);
            }
            task(games).await?;
            let Some(last) = next else { return Ok(()) };
            paging = paging.following(last);
        }
    }

    /// The games that the filter's own player would see listed.
    pub(super) async fn own_game_ids(
        &self,
        filter: &GameFilter,
        paging: &Paging<i64>,
    ) -> db::Result<Page<GameId, i64>> {
        let Page { items, next } = self.store.listed(filter, filter.player, paging).await?;
        Ok(Page { items: items.into_iter().map(|(_, id)| id).collect(), next })
    }

    /// Passes over a damaged game, which must not hold up its player's others.
    pub(super) async fn readable_game(&self, id: GameId) -> Result<Option<Arc<Snapshot>>> {
        match self.find(id).await {
            Err(Error::Database(db::Error::Unreadable(_))) => Ok(None),
            game => game,
        }
    }
}
