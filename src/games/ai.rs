//! The AI's part in a game.

use std::{num::NonZeroUsize, sync::Arc, time::Duration};

use gomoku_engine::{Engine, Limits};
use gomoku_rules::{
    OfferKind,
    referee::{Action, Refusal},
};

use super::{Effect, Error, Game, Result};
use crate::{
    clock::Clock,
    shares::{
        ClientId,
        workers::{Options, WorkerPool},
    },
};

/// Searches up to this long have threads of their own, so that they never wait behind a deep one.
const QUICK: Duration = Duration::from_millis(20);
/// About what it takes to weigh a draw.
const JUDGEMENT: Duration = Duration::from_millis(300);
/// No level needs this much processor time, except in a composed position.
const MAX_THINKING: Duration = Duration::from_millis(1_800);

pub struct Ai {
    quick: Arc<WorkerPool<Engine>>,
    deep: Arc<WorkerPool<Engine>>,
    threads: u16,
    search_threads: NonZeroUsize,
    clock: Clock,
}

/// Whose share of the AI's time a search comes out of.
#[derive(Clone, Copy)]
pub enum Charge {
    /// It is refused if that share is used up.
    Now(ClientId),
    /// It waits its turn, however long that is.
    Promised(ClientId),
}

impl Ai {
    pub fn start(
        threads: u16,
        search_threads: NonZeroUsize,
        clock: Clock,
    ) -> std::io::Result<Self> {
        Ok(Self {
            quick: WorkerPool::start(&Options::new("ai-quick", threads, 3))?,
            deep: WorkerPool::start(&Options::new("ai-deep", threads, 6))?,
            threads,
            search_threads,
            clock,
        })
    }

    pub const fn threads(&self) -> u16 {
        self.threads
    }

    pub fn backlog(&self) -> Duration {
        self.quick.backlog() + self.deep.backlog()
    }

    /// Acts for as long as it is the AI's turn, and says whether it placed a stone.
    pub async fn take_turns(&self, charge: Charge, game: &mut Game) -> Result<bool> {
        let Some((seat, strength)) = game.ai_to_act() else { return Ok(false) };
        let mut play = game.play.clone();
        let seed = game.seed.value;
        let clock = self.clock.clone();
        let limits = limits().threads(self.search_threads);
        let think = move |engine: &mut Engine| {
            while play.ensure_playing().is_ok() && play.seat_to_act() == seat {
                let plays = engine.next_plays(&play, strength, seed, limits.clone());
                if plays.is_empty() {
                    return Err(Refusal::Over);
                }
                for next in plays {
                    play.act(seat, Action::Play(next), clock.now())?;
                }
            }
            Ok(play)
        };
        let pool = if is_quick(game) { &self.quick } else { &self.deep };
        let played = match charge {
            Charge::Now(client) => pool.run(client, effort(game), think).await?,
            Charge::Promised(client) => pool.run_promised(client, effort(game), think).await?,
        };
        let stones_before = game.play.position().moves().len();
        game.play = played.map_err(|_| Error::Internal("the AI found no legal move"))?;
        Ok(game.play.position().moves().len() > stones_before)
    }

    /// Accepts or declines the draw that is on offer to the AI.
    pub async fn answer_draw(&self, client: ClientId, game: &mut Game) -> Result<Effect> {
        let Some((seat, _)) = game.ai() else { return Ok(Effect::Offered) };
        let position = game.play.position().clone();
        let color = game.play.color_of(seat);
        let judge = move |engine: &mut Engine| engine.can_expect_to_win(&position, color, limits());
        let (action, effect) = if game.play.opening_step().is_some()
            || self.deep.run(client, JUDGEMENT, judge).await?
        {
            (Action::Decline, Effect::DrawDeclined)
        } else {
            (Action::Offer(OfferKind::Draw), Effect::Done)
        };
        game.play.act(seat, action, self.clock.now())?;
        Ok(effect)
    }
}

pub fn is_quick(game: &Game) -> bool {
    effort(game) <= QUICK
}

/// About how long the AI's next turn takes.
fn effort(game: &Game) -> Duration {
    game.ai().map_or(Duration::ZERO, |(_, strength)| strength.effort_in(&game.play))
}

fn limits() -> Limits {
    on_thread_time(Limits::default().time(MAX_THINKING))
}

/// Time is the searching thread's own processor time, so a busy machine makes a search slower and
/// never weaker.
pub fn on_thread_time(limits: Limits) -> Limits {
    #[cfg(unix)]
    let limits = limits.clock(thread_time);
    limits
}

#[cfg(unix)]
fn thread_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().unwrap_or_default()
}

#[cfg(test)]
#[cfg(unix)]
#[allow(clippy::unwrap_used)]
mod tests {
    use std::{hint::spin_loop, thread};

    use gomoku_rules::{Position, Rule, Size};

    use super::*;

    #[test]
    fn a_search_gets_its_time_on_a_busy_machine() {
        const TIME: Duration = Duration::from_millis(100);
        let search = thread::spawn(|| {
            let mut engine = Engine::new();
            let mut position = Position::new(Rule::Freestyle, Size::default());
            position.play("b2".parse().unwrap()).unwrap();
            // The first search loads the weights.
            engine.search(&position, Limits::default().nodes(1)).unwrap();
            let started = thread_time();
            engine.search(&position, limits().time(TIME)).unwrap();
            thread_time().saturating_sub(started)
        });
        thread::scope(|scope| {
            for _ in 0..8 * thread::available_parallelism().unwrap().get() {
                scope.spawn(|| {
                    while !search.is_finished() {
                        spin_loop();
                    }
                });
            }
        });
        // By the wall clock it would get about an eighth.
        let had = search.join().unwrap();
        assert!(had > TIME / 3, "{had:?}");
    }
}
