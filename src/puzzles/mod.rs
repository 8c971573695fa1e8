//! Puzzles: handing them out, judging lines, and counting each player's first tries.

mod choice;
mod error;
pub mod routes;
pub mod store;
pub mod wire;

use std::{collections::HashSet, io, sync::Arc, time::Duration};

use choice::Wish;
use error::{Error, Result};
use gomoku_puzzles::{Judgement, Puzzle, Set, Status};
use gomoku_rules::Point;
use store::FirstTry;

use crate::{
    clock::Clock,
    db::Database,
    players::PlayerId,
    shares::{
        ClientId,
        workers::{self, WorkerPool},
    },
    stats::Stats,
};

/// What a search is charged until it has run. Most take far less.
const SEARCH_ESTIMATE: Duration = Duration::from_millis(20);

/// It has threads of its own, so that a verdict never waits behind a long analysis.
#[derive(Clone)]
pub struct Puzzles {
    db: Database,
    stats: Stats,
    clock: Clock,
    workers: Arc<WorkerPool<()>>,
}

impl Puzzles {
    pub fn start(db: Database, stats: Stats, threads: u16, clock: Clock) -> io::Result<Self> {
        // Fewer, as the longest searches take 10 MB each and are rare.
        let workers = WorkerPool::start(&workers::Options::new("puzzles", threads.div_ceil(2), 5))?;
        Ok(Self { db, stats, clock, workers })
    }

    fn daily(&self) -> &'static Puzzle {
        Set::embedded().daily(self.clock.now())
    }

    async fn next(&self, player: Option<PlayerId>, mut wish: Wish) -> Result<&'static Puzzle> {
        let mut tried = HashSet::new();
        if let Some(player) = player {
            tried = store::tried(&self.db, player).await?;
            if wish.rating.is_none() {
                wish.rating = Some(self.stats.puzzle_rating(player).await?);
            }
        }
        choice::choose(Set::embedded().puzzles(), &wish, &tried).ok_or(Error::NoneForRule)
    }

    async fn attempt(
        &self,
        client: ClientId,
        player: Option<PlayerId>,
        puzzle: &'static Puzzle,
        line: Vec<Point>,
    ) -> Result<Judgement> {
        puzzle.check(&line)?;
        let judgement =
            self.workers.run(client, SEARCH_ESTIMATE, move |()| puzzle.judge(&line)).await??;
        match judgement.status {
            Status::Wrong => self.end_try(player, puzzle, false).await?,
            // The client sends the defences too, and could send ones that give the win away.
            Status::Solved if judgement.well_defended => self.end_try(player, puzzle, true).await?,
            _ => {}
        }
        Ok(judgement)
    }

    async fn solution(
        &self,
        client: ClientId,
        player: Option<PlayerId>,
        puzzle: &'static Puzzle,
    ) -> Result<Vec<Point>> {
        let line = self.workers.run(client, SEARCH_ESTIMATE, |()| puzzle.solution()).await??;
        self.end_try(player, puzzle, false).await?;
        Ok(line)
    }

    /// Counts the try if it is a player's first at the puzzle.
    async fn end_try(&self, player: Option<PlayerId>, puzzle: &Puzzle, solved: bool) -> Result<()> {
        let Some(player) = player else { return Ok(()) };
        let first_try = FirstTry { puzzle: puzzle.id(), solved, ended_at: self.clock.now() };
        let new = store::NewTry { player, first_try, puzzle_rating: puzzle.rating().into() };
        let Ok(()) = self.db.write(new).await?;
        Ok(())
    }
}

fn find(id: &str) -> Result<&'static Puzzle> {
    let puzzle = id.parse().ok().and_then(|id| Set::embedded().get(id));
    puzzle.ok_or_else(|| Error::NotFound(id.to_owned()))
}
