//! Records, ratings, statistics and leaderboards. It is handed results, and knows nothing else of a game.

mod breakdown;
mod calendar;
mod leaderboard;
mod puzzles;
mod rating;
mod record;
mod result;
pub mod routes;
pub mod store;
mod turns;
pub mod wire;

use breakdown::Group;
use gomoku_rules::Rule;
use leaderboard::{Leaderboard, Standing};
pub use rating::Rating;
use rating::RatingChange;
pub use record::PlayerRecord;
use record::Tally;
pub use result::{Competitor, GameResult, PlayerResult, Side};
use turns::Turns;

use crate::{
    db::{self, Database, Page, Paging},
    players::{Error, Name, PlayerId, Players},
    shares::ClientId,
};

/// The most rows in one CSV table.
pub const MAX_TABLE_ROWS: u16 = 10_000;
/// How many of a long leaderboard's players are read at a time. It divides [`MAX_TABLE_ROWS`].
const BATCH: u8 = 100;

#[derive(Clone)]
pub struct Stats {
    db: Database,
    players: Players,
    turns: Turns,
}

impl Stats {
    pub fn new(db: Database, players: Players) -> Self {
        Self { db, players, turns: Turns::new() }
    }

    pub async fn record(&self, name: &Name) -> Result<PlayerRecord, Error> {
        let mut records = store::records::load(&self.db, vec![name.key().to_owned()], None).await?;
        records.pop().ok_or_else(|| Error::NotFound(name.to_string()))
    }

    pub async fn record_of(&self, player: PlayerId) -> Result<PlayerRecord, Error> {
        store::records::load_one(&self.db, player).await?.ok_or(Error::InvalidToken)
    }

    pub async fn rating(&self, competitor: Competitor, rule: Rule) -> db::Result<Rating> {
        store::ratings::current(&self.db, competitor, rule).await
    }

    pub async fn puzzle_rating(&self, player: PlayerId) -> db::Result<f64> {
        Ok(store::puzzles::load(&self.db, player).await?.rating.value)
    }

    async fn leaderboard(
        &self,
        board: &Leaderboard,
        paging: &Paging<Standing>,
    ) -> db::Result<Page<PlayerRecord, Standing>> {
        let Page { items: keys, next } = store::leaderboard::page(&self.db, board, paging).await?;
        let month = board.month.map(|month| (month, board.scope()));
        Ok(Page { items: store::records::load(&self.db, keys, month).await?, next })
    }

    /// As much of a leaderboard as a table holds, with each player made a `row`.
    async fn long_leaderboard<T>(
        &self,
        client: ClientId,
        board: &Leaderboard,
        after: Option<Standing>,
        row: impl Fn(&PlayerRecord) -> T,
    ) -> db::Result<Page<T, Standing>> {
        let _turn = self.turns.take(client).await?;
        let mut table = Page { items: Vec::new(), next: after };
        for _ in 0..MAX_TABLE_ROWS / u16::from(BATCH) {
            let page = self.leaderboard(board, &Paging { limit: BATCH, after: table.next }).await?;
            table.items.extend(page.items.iter().map(&row));
            table.next = page.next;
            if table.next.is_none() {
                break;
            }
        }
        Ok(table)
    }

    /// It reads all the player's games that match, and so waits for a turn.
    async fn breakdown(
        &self,
        client: ClientId,
        request: store::breakdown::Request,
    ) -> db::Result<Page<Group, Standing>> {
        let turn = self.turns.take(client).await?;
        let db = self.db.clone();
        // A query runs on after its client hangs up, and must keep the turn until it ends.
        let task = tokio::spawn(async move {
            let _turn = turn;
            store::breakdown::page(&db, &request).await
        });
        task.await.map_err(|_| sqlx::Error::WorkerCrashed)?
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
