//! Analysis, hints and reviews. None of them stores anything.

use std::{pin::pin, time::Duration};

use gomoku_engine::{Analysis, Engine, Limits, Remark, Stop};
use gomoku_rules::{Position, Refusal};

use super::{App, Error, Result};
use crate::model::{GameId, Status};

/// How long a review takes for each move, and at most.
const REVIEW_TIME: (Duration, Duration) = (Duration::from_millis(100), Duration::from_secs(5));

/// How much analysis is wanted.
#[derive(Debug, Clone, Copy)]
pub struct Depth {
    pub time: Duration,
    pub lines: usize,
}

/// Raises a stop signal when dropped, as a request's future is when its client leaves.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

impl App {
    /// Gives the position back with its analysis and the time that it took.
    pub async fn analyse(
        &self,
        position: Position,
        depth: Depth,
    ) -> Result<(Position, Analysis, Duration)> {
        let work = move |engine: &mut Engine, limits| {
            let started = std::time::Instant::now();
            let analysis = engine.analyse(&position, depth.lines, limits)?;
            Some((position, analysis, started.elapsed()))
        };
        self.study(depth.time, work).await?.ok_or_else(|| {
            Error::invalid("the position is already decided; give one in which play can go on")
        })
    }

    pub async fn hint(&self, id: GameId, depth: Depth) -> Result<(Position, Analysis, Duration)> {
        let game = self.game(id).await?;
        game.play.ensure_playing()?;
        if game.rated {
            return Err(Error::RatedGame("gives no hints while it is on"));
        }
        self.analyse(game.play.position().clone(), depth).await
    }

    /// A remark on each move of a finished game, and who won it.
    pub async fn review(
        &self,
        id: GameId,
        version: Option<i64>,
    ) -> Result<(Vec<Remark>, Option<gomoku_rules::Color>)> {
        let game = self.game_for(id, version).await?;
        let outcome = match (game.play.outcome(), game.status()) {
            (Some(outcome), _) => outcome,
            (None, Status::Aborted) => return Err(Refusal::Over.into()),
            (None, _) => return Err(Error::GameNotOver("a review")),
        };
        let end = game.play.position().clone();
        let time =
            (REVIEW_TIME.0 * end.moves().len().try_into().unwrap_or(u32::MAX)).min(REVIEW_TIME.1);
        let remarks = self.study(time, move |engine, limits| engine.review(&end, limits)).await?;
        Ok((remarks, outcome.winner.map(|seat| game.play.color_of(seat))))
    }

    /// Runs `work` for up to `time`. It ends early if the client leaves or the service stops.
    async fn study<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(&mut Engine, Limits) -> T + Send + 'static,
    ) -> Result<T> {
        let stop = StopOnDrop(Stop::default());
        let limits = Limits::default().time(time).stop(stop.0.clone());
        let mut outcome = pin!(self.ai.study(time, limits, work));
        if let Some(outcome) = self.stopping.run_until_cancelled(&mut outcome).await {
            return outcome;
        }
        drop(stop);
        outcome.await
    }
}
