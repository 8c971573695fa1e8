//! Analysis, hints and reviews. None of them stores anything.

mod error;
mod review;
pub mod routes;
mod wire;

use std::{
    io,
    num::NonZeroUsize,
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use error::Error;
use gomoku_engine::{Analysis, Engine, Limits, Stop};
use gomoku_rules::{Position, referee::Refusal};
use review::Review;
use tokio_util::sync::CancellationToken;

use crate::{
    games::{
        self, GameId, Games, Status, on_thread_time,
        wire::{Ply, queries::checked_ply},
    },
    shares::{
        ClientId,
        workers::{self, WorkerPool},
    },
};

pub const MAX_TIME_MS: u64 = 10_000;
pub const MAX_LINES: u64 = 5;
/// A generous estimate of a review, whose work is counted in positions.
const REVIEW_COST: Duration = Duration::from_secs(3);
/// No review needs this much processor time, except of a composed position.
const MAX_REVIEW_TIME: Duration = Duration::from_millis(MAX_TIME_MS);
/// What even the shortest analysis is charged.
const MIN_COST: Duration = Duration::from_millis(20);
/// Half of what the AI has, which leaves memory for a proof. It is a second's worth of positions.
const TABLE_BYTES: usize = 8 << 20;

/// It has threads of its own, so that it never keeps a game waiting.
#[derive(Clone)]
pub struct Analyser {
    games: Games,
    workers: Arc<WorkerPool<Analyst>>,
    search_threads: NonZeroUsize,
    stopping: CancellationToken,
}

/// One thread's engine.
struct Analyst(Engine);

impl Default for Analyst {
    fn default() -> Self {
        Self(Engine::with_table_size(TABLE_BYTES))
    }
}

/// How much analysis is wanted.
#[derive(Debug, Clone, Copy)]
pub struct Options {
    time: Duration,
    lines: usize,
}

struct Report {
    position: Position,
    analysis: Analysis,
    took: Duration,
}

/// Raises a stop signal when dropped, as a request's future is when its client leaves.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl Analyser {
    pub fn start(
        games: Games,
        threads: u16,
        search_threads: NonZeroUsize,
        stopping: CancellationToken,
    ) -> io::Result<Self> {
        let workers = WorkerPool::start(&workers::Options {
            // An analysis may hold its thread for 10 s, so no client may have them all.
            threads_per_client: (threads - 1).max(1),
            // Below the AI's threads, but not so far that a review starves behind them.
            ..workers::Options::new("analysis", threads, 12)
        })?;
        Ok(Self { games, workers, search_threads, stopping })
    }

    /// The estimated length of the analyses that are running or waiting.
    pub fn backlog(&self) -> Duration {
        self.workers.backlog()
    }

    async fn analyse(
        &self,
        client: ClientId,
        position: Position,
        options: Options,
    ) -> Result<Report, Error> {
        let start = position.clone();
        let analyse =
            move |engine: &mut Engine, limits| engine.analyse(&start, options.lines, limits);
        self.report(client, position, options.time, analyse).await
    }

    /// Analyses a game as it stands, or as it stood after `ply` moves.
    async fn hint(
        &self,
        client: ClientId,
        id: GameId,
        ply: Option<Ply>,
        options: Options,
    ) -> Result<Report, Error> {
        let game = self.games.game(id).await?;
        let is_over = matches!(game.status(), Status::Finished | Status::Aborted);
        if ply.is_none() || !is_over {
            game.play.ensure_playing().map_err(games::Error::from)?;
        }
        if game.rated && !is_over {
            return Err(games::Error::RatedGame("gives no hints while it is on").into());
        }
        let ply = checked_ply(&game, ply)?;
        let mut position = game.play.position().clone();
        while position.moves().len() > ply {
            position.undo();
        }
        let play = game.play.clone();
        let hint =
            move |engine: &mut Engine, limits| engine.hint(&play, ply, options.lines, limits);
        self.report(client, position, options.time, hint).await
    }

    /// Gives `time` to an analysis of `position`.
    async fn report(
        &self,
        client: ClientId,
        position: Position,
        time: Duration,
        analyse: impl FnOnce(&mut Engine, Limits) -> Option<Analysis> + Send + 'static,
    ) -> Result<Report, Error> {
        let work = move |engine: &mut Engine, limits: Limits| {
            let started = Instant::now();
            let analysis = analyse(engine, limits.time(time))?;
            Some(Report { position, analysis, took: started.elapsed() })
        };
        self.search(client, time, work).await?.ok_or(Error::Decided)
    }

    async fn review(
        &self,
        client: ClientId,
        id: GameId,
        version: Option<i64>,
    ) -> Result<Review, Error> {
        let game = self.games.game_for(id, version).await?;
        let outcome = match (game.play.outcome(), game.status()) {
            (Some(outcome), _) => outcome,
            (None, Status::Aborted) => return Err(games::Error::from(Refusal::Over).into()),
            (None, _) => return Err(games::Error::GameNotOver("a review").into()),
        };
        let play = game.play.clone();
        let work = move |engine: &mut Engine, limits: Limits| {
            engine.annotate(&play, on_thread_time(limits.time(MAX_REVIEW_TIME)))
        };
        let review = self.search(client, REVIEW_COST, work).await?;
        Ok(Review {
            annotations: review.annotations,
            turning_point: review.turning_point.map(|index| index + 1),
            winner: outcome.winner.map(|seat| game.play.color_of(seat)),
        })
    }

    /// Runs `work`, which takes about `time`. It ends early if the client leaves or the service stops.
    async fn search<T: Send + 'static>(
        &self,
        client: ClientId,
        time: Duration,
        work: impl FnOnce(&mut Engine, Limits) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let stop = StopOnDrop(Stop::default());
        let limits = Limits::default().stop(stop.0.clone()).threads(self.search_threads);
        let cost = time.max(MIN_COST);
        let task = move |Analyst(engine): &mut Analyst| work(engine, limits);
        let mut outcome = pin!(self.workers.run(client, cost, task));
        if let Some(outcome) = self.stopping.run_until_cancelled(&mut outcome).await {
            return Ok(outcome?);
        }
        drop(stop);
        Ok(outcome.await?)
    }
}
