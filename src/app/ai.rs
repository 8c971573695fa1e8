//! The AI's part in a game.

use std::{
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use gomoku_engine::{Engine, Level, Limits};
use gomoku_rules::{Action, Choice, OfferKind, Play, Refusal, Swap2};

use super::{Error, Result, lane::Lane};
use crate::model::{Effect, Game, Status, now};

/// How much searching a thread may have before it. A search stops this long after it was asked
/// for, which leaves time to answer within 2 s.
pub const AI_BACKLOG: Duration = Duration::from_millis(1_800);
/// Searches up to this long have threads of their own, so that they never wait behind a deep one.
const QUICK: Duration = Duration::from_millis(20);
/// About what it takes to weigh a draw or a swap2 position.
const JUDGEMENT: Duration = Duration::from_millis(300);

pub struct Ai {
    quick: Lane<Engine>,
    deep: Lane<Engine>,
    /// For analysis, which must never keep a game waiting.
    study: Lane<Engine>,
    search_threads: NonZeroUsize,
}

impl Ai {
    pub fn start(threads: usize, search_threads: NonZeroUsize) -> std::io::Result<Self> {
        let lane = |name, niceness| Lane::start(name, threads, AI_BACKLOG, niceness);
        Ok(Self {
            quick: lane("ai-quick", 5)?,
            deep: lane("ai-deep", 10)?,
            study: lane("ai-study", 19)?,
            search_threads,
        })
    }

    pub fn backlog(&self) -> Duration {
        self.quick.backlog() + self.deep.backlog() + self.study.backlog()
    }

    /// Runs an analysis of about `time`. A long one takes a whole thread's share of the queue, so
    /// that nothing is admitted to wait behind it.
    pub async fn study<T: Send + 'static>(
        &self,
        time: Duration,
        limits: Limits,
        work: impl FnOnce(&mut Engine, Limits) -> T + Send + 'static,
    ) -> Result<T> {
        let limits = limits.threads(self.search_threads);
        self.study.run(time.clamp(QUICK, AI_BACKLOG), move |engine| work(engine, limits)).await
    }

    /// Acts for as long as it is the AI's turn, and says whether it placed a stone.
    pub async fn take_turns(&self, game: &mut Game) -> Result<bool> {
        let is_due =
            |&(seat, _): &_| game.status() == Status::Playing && game.play.seat_to_act() == seat;
        let Some((seat, level)) = game.ai().filter(is_due) else { return Ok(false) };
        let effort =
            level.effort() + if game.play.swap2().is_some() { JUDGEMENT } else { Duration::ZERO };
        let lane = if effort <= QUICK { &self.quick } else { &self.deep };

        let (mut play, seed, deadline) =
            (game.play.clone(), game.seed.value, Instant::now() + AI_BACKLOG);
        let threads = self.search_threads;
        let think = move |engine: &mut Engine| {
            while play.ensure_playing().is_ok() && play.seat_to_act() == seat {
                let plays = choose(engine, &play, level, seed, until(deadline).threads(threads));
                if plays.is_empty() {
                    return Err(Refusal::Over);
                }
                plays.into_iter().try_for_each(|next| play.act(seat, Action::Play(next), now()))?;
            }
            Ok(play)
        };
        let stones_before = game.play.position().moves().len();
        game.play = lane
            .run(effort, think)
            .await?
            .map_err(|_| Error::Internal("the AI found no legal move"))?;
        Ok(game.play.position().moves().len() > stones_before)
    }

    /// Accepts or declines the draw that is on offer to the AI.
    pub async fn answer_draw(&self, game: &mut Game) -> Result<Effect> {
        let Some((seat, _)) = game.ai() else { return Ok(Effect::Offered) };
        let (position, color) = (game.play.position().clone(), game.play.color_of(seat));
        let deadline = Instant::now() + AI_BACKLOG;
        let hopeful = game.play.swap2().is_some()
            || self
                .deep
                .run(JUDGEMENT, move |engine| {
                    engine.can_expect_to_win(&position, color, until(deadline))
                })
                .await?;
        let (action, effect) = if hopeful {
            (Action::Decline, Effect::DrawDeclined)
        } else {
            (Action::Offer(OfferKind::Draw), Effect::Done)
        };
        game.play.act(seat, action, now())?;
        Ok(effect)
    }
}

fn until(deadline: Instant) -> Limits {
    Limits::default().time(deadline.saturating_duration_since(Instant::now()))
}

fn choose(
    engine: &mut Engine,
    game: &gomoku_rules::Game,
    level: Level,
    seed: u64,
    limits: Limits,
) -> Vec<Play> {
    let position = game.position();
    let stones = match game.swap2() {
        Some(Swap2::Choose { .. }) => {
            return vec![Play::Choice(Choice::Take(engine.better_color(position, limits)))];
        }
        Some(Swap2::Place { stones_left, .. }) => {
            engine.balanced_moves(position, stones_left, seed, limits)
        }
        None => Vec::from_iter(engine.reply_within(position, level, seed, limits)),
    };
    stones.into_iter().map(Play::Stone).collect()
}
