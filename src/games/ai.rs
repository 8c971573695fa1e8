//! The AI's part in a game.

use std::{
    num::NonZeroUsize,
    sync::Arc,
    time::{Duration, Instant},
};

use gomoku_engine::{Engine, Level, Limits};
use gomoku_rules::{Action, Choice, OfferKind, Play, Refusal, Swap2};

use super::{Effect, Error, Game, Result, Status};
use crate::{
    clock::Clock,
    shares::{
        ClientId,
        workers::{BACKLOG, Options, WorkerPool},
    },
};

/// Searches up to this long have threads of their own, so that they never wait behind a deep one.
const QUICK: Duration = Duration::from_millis(20);
/// About what it takes to weigh a draw or a swap2 position.
const JUDGEMENT: Duration = Duration::from_millis(300);

pub struct Ai {
    quick: Arc<WorkerPool<Engine>>,
    deep: Arc<WorkerPool<Engine>>,
    clock: Clock,
    search_threads: NonZeroUsize,
}

impl Ai {
    pub fn start(
        threads: u16,
        search_threads: NonZeroUsize,
        clock: Clock,
    ) -> std::io::Result<Self> {
        Ok(Self {
            quick: WorkerPool::start(&Options::new("ai-quick", threads, 5))?,
            deep: WorkerPool::start(&Options::new("ai-deep", threads, 10))?,
            clock,
            search_threads,
        })
    }

    pub fn backlog(&self) -> Duration {
        self.quick.backlog() + self.deep.backlog()
    }

    /// Acts for as long as it is the AI's turn, and says whether it placed a stone.
    pub async fn take_turns(&self, client: ClientId, game: &mut Game) -> Result<bool> {
        let Some((seat, level)) = game.ai() else { return Ok(false) };
        if game.status() != Status::Playing || game.play.seat_to_act() != seat {
            return Ok(false);
        }
        let effort =
            level.effort() + if game.play.swap2().is_some() { JUDGEMENT } else { Duration::ZERO };
        let pool = if effort <= QUICK { &self.quick } else { &self.deep };

        let mut play = game.play.clone();
        let seed = game.seed.value;
        let clock = self.clock.clone();
        let deadline = Instant::now() + BACKLOG;
        let threads = self.search_threads;
        let think = move |engine: &mut Engine| {
            while play.ensure_playing().is_ok() && play.seat_to_act() == seat {
                let plays = choose(engine, &play, level, seed, until(deadline).threads(threads));
                if plays.is_empty() {
                    return Err(Refusal::Over);
                }
                plays
                    .into_iter()
                    .try_for_each(|next| play.act(seat, Action::Play(next), clock.now()))?;
            }
            Ok(play)
        };
        let stones_before = game.play.position().moves().len();
        game.play = pool
            .run(client, effort, think)
            .await?
            .map_err(|_| Error::Internal("the AI found no legal move"))?;
        Ok(game.play.position().moves().len() > stones_before)
    }

    /// Accepts or declines the draw that is on offer to the AI.
    pub async fn answer_draw(&self, client: ClientId, game: &mut Game) -> Result<Effect> {
        let Some((seat, _)) = game.ai() else { return Ok(Effect::Offered) };
        let position = game.play.position().clone();
        let color = game.play.color_of(seat);
        let deadline = Instant::now() + BACKLOG;
        let hopeful = game.play.swap2().is_some()
            || self
                .deep
                .run(client, JUDGEMENT, move |engine| {
                    engine.can_expect_to_win(&position, color, until(deadline))
                })
                .await?;
        let (action, effect) = if hopeful {
            (Action::Decline, Effect::DrawDeclined)
        } else {
            (Action::Offer(OfferKind::Draw), Effect::Done)
        };
        game.play.act(seat, action, self.clock.now())?;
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
