//! Tools for working on gomoku. None of this ships.

// Statistics and training mix counts and floats on every line, far from any limit.
#![allow(clippy::cast_possible_truncation, clippy::cast_precision_loss, clippy::cast_sign_loss)]

mod bench;
mod calibrate;
mod files;
mod game_log;
mod learn;
mod matches;
mod opening;
mod parallel;
mod params_file;
mod progress;
mod proof_sample;
mod puzzles;
mod selfplay;
mod study;
mod train;
mod tune;
mod variants;

use clap::Parser;

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Plays a match between two engines, and gives the Elo difference
    Match(matches::Args),
    /// Searches fixed positions, and gives the node count and speed
    Bench,
    /// Compares win chances with the results of held-out games
    Calibrate(calibrate::Args),
    /// Plays the engine against itself and appends the games to a file
    Selfplay(selfplay::Args),
    /// Sets the solver to work on self-play games, and appends what it learns to a file
    Study(study::Args),
    /// Fits a model to self-play games, or the solver's guide to its proof samples
    Train(train::Args),
    /// Tunes the search's parameters by self-play
    Tune(tune::Args),
    /// Alternates self-play and training, starting from no knowledge
    Learn(learn::Args),
    /// Mines puzzles from self-play games, or checks a set of them
    #[command(subcommand)]
    Puzzles(puzzles::Command),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Match(args) => matches::run(&args),
        Command::Bench => bench::run(),
        Command::Calibrate(args) => calibrate::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Study(args) => study::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Learn(args) => learn::run(&args),
        Command::Puzzles(command) => puzzles::run(&command),
    }
}
