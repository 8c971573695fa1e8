//! What a match has come to so far.

use std::{fmt, time::Duration};

use super::{
    game::GameResult,
    stats::{Results, SPRT_BOUND},
};

/// The arrays are by player.
pub struct Scoreboard {
    pub results: Results,
    /// The gain in Elo that an SPRT is testing for.
    sprt: Option<f64>,
    moves: [u32; 2],
    time: [Duration; 2],
    longest_move: [Duration; 2],
    faults: usize,
}

impl Scoreboard {
    /// Goes on from the `pairs` of earlier runs.
    pub fn new(pairs: Vec<[u8; 2]>, sprt: Option<f64>) -> Self {
        let results = Results { pairs };
        let none = [Duration::ZERO; 2];
        Self { results, sprt, moves: [0; 2], time: none, longest_move: none, faults: 0 }
    }

    pub fn add(&mut self, games: &[GameResult; 2]) {
        self.results.pairs.push([games[0].points, games[1].points]);
        for game in games {
            for player in 0..2 {
                self.moves[player] += game.moves[player];
                self.time[player] += game.time[player];
                self.longest_move[player] =
                    self.longest_move[player].max(game.longest_move[player]);
            }
            self.faults += usize::from(game.fault.is_some());
        }
    }

    /// Whether the SPRT has stopped.
    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|elo| self.results.log_likelihood_ratio(elo).abs() >= SPRT_BOUND)
    }

    fn milliseconds_a_move(&self, player: usize) -> f64 {
        1e3 * self.time[player].as_secs_f64() / f64::from(self.moves[player].max(1))
    }
}

impl fmt::Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.results)?;
        writeln!(
            f,
            "in this run: {:.1} and {:.1} ms a move, {} and {} at most, and {} illegal moves or crashes",
            self.milliseconds_a_move(0),
            self.milliseconds_a_move(1),
            self.longest_move[0].as_millis(),
            self.longest_move[1].as_millis(),
            self.faults
        )?;
        if let Some(elo) = self.sprt {
            let ratio = self.results.log_likelihood_ratio(elo);
            writeln!(f, "log-likelihood ratio {ratio:.2}, of ±{SPRT_BOUND:.2}")?;
        }
        Ok(())
    }
}
