//! The requests that only look.

use gomoku_rules::Rule;

use super::{App, Caller, Error, Result};
use crate::model::{
    Game, GameFilter, Name, Page, Paging, Player, Ranking, RatingChange, Standing, Tally,
};

impl App {
    pub async fn games(
        &self,
        caller: &Caller,
        filter: &GameFilter,
        paging: &Paging<i64>,
    ) -> Result<Page<Game, i64>> {
        if filter.player.is_none() && (filter.opponent.is_some() || filter.verdict.is_some()) {
            return Err(Error::invalid("opponent and outcome are a player's; give player too"));
        }
        Ok(self.store.games(filter, caller.player.as_ref(), paging).await?)
    }

    pub async fn player(&self, name: &Name) -> Result<Player> {
        self.store.player(name).await?.ok_or_else(|| unknown(name))
    }

    pub async fn leaderboard(
        &self,
        ranking: Ranking,
        paging: &Paging<Standing>,
    ) -> Result<Page<Player, Standing>> {
        Ok(self.store.leaderboard(ranking, paging).await?)
    }

    pub async fn rivalry(&self, name: &Name, opponent: &Name) -> Result<Tally> {
        self.ensure_known(name).await?;
        self.ensure_known(opponent).await?;
        Ok(self.store.rivalry(name, opponent).await?)
    }

    pub async fn rating_changes(
        &self,
        name: &Name,
        rule: Option<Rule>,
        paging: &Paging<i64>,
    ) -> Result<Page<RatingChange, i64>> {
        self.ensure_known(name).await?;
        Ok(self.store.rating_changes(name, rule, paging).await?)
    }

    async fn ensure_known(&self, name: &Name) -> Result<()> {
        self.store.identify(name).await?.map(drop).ok_or_else(|| unknown(name))
    }
}

fn unknown(name: &Name) -> Error {
    Error::PlayerNotFound(name.to_string())
}
