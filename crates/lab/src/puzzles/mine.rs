//! Filling a set with puzzles of every kind, at most one from each game.

use std::{
    collections::{HashMap, HashSet},
    io::Write,
    path::PathBuf,
};

use anyhow::Result;
use gomoku_engine::Engine;
use gomoku_puzzles::{Goal, Puzzle, PuzzleId, encode};
use gomoku_rules::{Rule, Size};

use super::{rating, read_set, select};
use crate::{files, game_log::GameLog, progress};

#[derive(clap::Args)]
pub struct Args {
    /// The set. The puzzles that it has already stay as they are
    set: PathBuf,
    /// Self-play games. Those on 15 by 15 are used, apart from caro
    games: PathBuf,
    /// The quota for each rule. The rarest kinds fall short of their part of it
    #[arg(long, default_value_t = 1_500)]
    per_rule: usize,
}

/// Puzzles that count against the same quota.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub rule: Rule,
    pub goal: Goal,
    pub moves: u8,
}

impl Kind {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self { rule: puzzle.start().rule, goal: puzzle.goal(), moves: puzzle.moves() }
    }

    /// How many of a thousand puzzles for its rule are to be of this kind. The longest are rare,
    /// and fall short.
    const fn share(self) -> usize {
        match (self.goal, self.moves) {
            (Goal::Vcf, 2) => 50,
            (Goal::Vcf, 3..=5) => 90,
            (Goal::Vcf, 6 | 7) | (Goal::Vct, 6) => 55,
            (Goal::Vcf, 8 | 9) => 25,
            (Goal::Vct, 7) => 15,
            (Goal::Vcf, 10..) => 10,
            (Goal::Vct, 8) => 5,
            (Goal::Vct, 3..=5) => 125,
            _ => 0,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = files::append_to(&args.set)?;
    let old = read_set(&args.set)?;
    let mut ids: HashSet<_> = old.iter().map(Puzzle::id).collect();
    let mut counts = HashMap::<Kind, usize>::new();
    for puzzle in &old {
        *counts.entry(Kind::of(puzzle)).or_default() += 1;
    }

    let mut games = Vec::new();
    for line in files::read_text(&args.games)?.lines() {
        let game: GameLog = line.parse()?;
        if game.size == Size::default() && Puzzle::RULES.contains(&game.rule) {
            games.push(game);
        }
    }

    let bar = progress::bar("mining", 0, games.len());
    let mut engine = Engine::new();
    for game in bar.wrap_iter(games.iter()) {
        let positions = select::winning_positions(game)?;
        if positions.iter().any(|position| ids.contains(&PuzzleId::from(position))) {
            continue;
        }
        let is_wanted = |kind: Kind| {
            counts.get(&kind).copied().unwrap_or(0) < kind.share() * args.per_rule / 1_000
        };
        if let Some(puzzle) = select::best_puzzle(&positions, is_wanted) {
            ids.insert(puzzle.id());
            *counts.entry(Kind::of(&puzzle)).or_default() += 1;
            let rating = rating::rate(&mut engine, &puzzle)?;
            // One write for each puzzle, so that a stop leaves a whole set.
            out.write_all(&encode(&[puzzle.with_rating(rating)]))?;
            bar.set_message(format!("{} puzzles", ids.len()));
        }
    }
    println!("the set had {} puzzles, and has {}", old.len(), ids.len());
    Ok(())
}
