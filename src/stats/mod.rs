//! Records, ratings and leaderboards. It is handed results, and knows nothing else of a game.

mod leaderboard;
mod puzzles;
mod rating;
mod record;
mod result;
pub mod routes;
pub mod store;
pub mod wire;

use gomoku_rules::Rule;
use leaderboard::{Ranking, Standing};
pub use rating::Rating;
use rating::RatingChange;
pub use record::PlayerRecord;
use record::Tally;
pub use result::{Competitor, GameResult, PlayerResult, Side};

use crate::{
    db::{self, Database, Page, Paging},
    players::{Error, Name, PlayerId, Players},
};

#[derive(Clone)]
pub struct Stats {
    db: Database,
    players: Players,
}

impl Stats {
    pub const fn new(db: Database, players: Players) -> Self {
        Self { db, players }
    }

    pub async fn record(&self, name: &Name) -> Result<PlayerRecord, Error> {
        let mut records = store::records::load(&self.db, vec![name.key().to_owned()]).await?;
        records.pop().ok_or_else(|| Error::NotFound(name.to_string()))
    }

    pub async fn record_of(&self, player: PlayerId) -> Result<PlayerRecord, Error> {
        store::records::load_one(&self.db, player).await?.ok_or(Error::InvalidToken)
    }

    pub async fn rating(&self, competitor: Competitor, rule: Rule) -> db::Result<Rating> {
        store::ratings::current(competitor, rule, async |select| self.db.fetch(select).await).await
    }

    pub async fn puzzle_rating(&self, player: PlayerId) -> db::Result<f64> {
        Ok(store::puzzles::load(&self.db, player).await?.rating.value)
    }

    /// The players who have a game that `ranking` counts, best first.
    async fn leaderboard(
        &self,
        ranking: Ranking,
        paging: &Paging<Standing>,
    ) -> Result<Page<PlayerRecord, Standing>, Error> {
        let Page { items: keys, next } =
            store::leaderboard::page(&self.db, ranking, paging).await?;
        Ok(Page { items: store::records::load(&self.db, keys).await?, next })
    }

    async fn head_to_head(&self, name: &Name, opponent: &Name) -> Result<Tally, Error> {
        let player = self.players.get(name).await?.id();
        let opponent = self.players.get(opponent).await?.id();
        Ok(store::records::head_to_head(&self.db, player, opponent).await?)
    }

    /// Newest first.
    pub async fn rating_history(
        &self,
        player: PlayerId,
        rule: Option<Rule>,
        paging: &Paging<i64>,
    ) -> db::Result<Page<RatingChange, i64>> {
        store::ratings::history(&self.db, player, rule, paging).await
    }
}
