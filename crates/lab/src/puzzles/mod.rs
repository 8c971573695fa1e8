//! Making the set of puzzles that the service embeds.

mod check;
mod mine;
mod rating;
mod select;

use std::{fs, path::Path};

use anyhow::{Context, Result};
use gomoku_puzzles::Puzzle;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Appends puzzles from self-play games to a set
    Mine(mine::Args),
    /// Proves a set's lengths again, judges every line of it, and says what it holds
    Check(check::Args),
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::Mine(args) => mine::run(args),
        Command::Check(args) => check::run(args),
    }
}

fn read_set(path: &Path) -> Result<Vec<Puzzle>> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    gomoku_puzzles::decode(&bytes).with_context(|| format!("{} is not a set", path.display()))
}
