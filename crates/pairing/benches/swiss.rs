//! How much CPU time each round of a large Swiss takes to pair.

use std::time::Duration;

use gomoku_pairing::{Outcome, swiss};
use rustix::time::{ClockId, clock_gettime};

const PLAYERS: usize = 500;
const ROUNDS: usize = 30;

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().expect("CPU time is not negative")
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let present: Vec<_> = (0..PLAYERS).collect();
    let mut history = Vec::new();
    for round in 1..=ROUNDS {
        let started = cpu_time();
        let pairings = swiss(&present, &history);
        println!("{PLAYERS} players, round {round}: {:.0?}", cpu_time().saturating_sub(started));
        for pairing in pairings {
            // The better seed wins more often, so that scores spread as they really do.
            let second = pairing.second.unwrap_or_default();
            let outcome = if random.u8(..10) == 0 {
                Outcome::Draw
            } else if random.usize(..=pairing.first + second) < second {
                Outcome::First
            } else {
                Outcome::Second
            };
            history.push(pairing.with_outcome(Some(outcome)));
        }
    }
}
