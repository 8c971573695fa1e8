//! Keeps the number of engine processes within a limit, however many games there are.

use std::{
    collections::VecDeque,
    ffi::OsString,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::Result;

use super::{engine::Engine, game::Variant, timing::Timing};

/// How long an engine may take to load.
pub const START_UP: Duration = Duration::from_secs(30);
/// How long it may think when it is only being tried out.
const TRIAL: Duration = Duration::from_millis(100);

pub struct Engines {
    command: Vec<OsString>,
    limit: usize,
    state: Mutex<State>,
    returned: Condvar,
}

#[derive(Default)]
struct State {
    lent: usize,
    /// Each with the id of the game that it is in, and the longest idle first.
    idle: VecDeque<(String, Engine)>,
}

/// The right to run one engine.
pub struct Loan<'a>(&'a Engines);

impl Engines {
    pub fn new(command: Vec<OsString>, limit: usize) -> Self {
        Self { command, limit, state: Mutex::default(), returned: Condvar::new() }
    }

    /// Waits while all are thinking.
    pub fn borrow(&self) -> Loan<'_> {
        let state = self.returned.wait_while(self.state(), |state| state.lent == self.limit);
        state.unwrap_or_else(PoisonError::into_inner).lent += 1;
        Loan(self)
    }

    /// Takes the engine that is in this game, if there still is one.
    pub fn take(&self, game: &str) -> Option<Engine> {
        let mut state = self.state();
        let index = state.idle.iter().position(|(id, _)| id == game)?;
        state.idle.remove(index).map(|(_, engine)| engine)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Loan<'_> {
    /// A new process with an empty board. If need be, the longest idle makes room.
    pub fn start(&self, variant: &Variant, patience: Duration) -> Result<Engine> {
        let mut state = self.0.state();
        let is_full = state.lent + state.idle.len() > self.0.limit;
        let evicted = if is_full { state.idle.pop_front() } else { None };
        drop(state);
        drop(evicted);
        let mut engine = Engine::spawn(&self.0.command)?;
        engine.start(variant, patience)?;
        Ok(engine)
    }

    /// Checks that the engine takes the board's size, and knows the opening.
    pub fn try_out(self, variant: &Variant) -> Result<()> {
        let mut engine = self.start(variant, START_UP)?;
        if variant.opening == "swap2" {
            engine.swap2(&[], Timing { longest: TRIAL, until_deadline: None, clock: None })?;
        }
        Ok(())
    }

    /// Keeps the engine for the game's next move.
    pub fn put_back(self, game: &str, engine: Engine) {
        self.0.state().idle.push_back((game.to_owned(), engine));
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.state().lent -= 1;
        self.0.returned.notify_one();
    }
}
