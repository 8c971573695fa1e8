//! A match between two players, in colour-swapped pairs.

mod game;
mod player;
mod process;
mod scoreboard;
mod stats;

use std::{
    collections::BTreeMap,
    io::Write,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use game::GameResult;
use gomoku_engine::Engine;
use gomoku_rules::{Position, Rule, Size, parse_points};
use player::{Allowance, Player};
use scoreboard::Scoreboard;

use crate::{files, opening, parallel, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A program that speaks the Gomocup protocol, or level:N, or rating:N, or this engine with
    /// any of weights:FILE, params:FILE and threads:N, joined by commas
    first: Player,
    /// Its opponent, in the same forms
    second: Player,
    #[arg(long, default_value = "freestyle")]
    rule: Rule,
    #[arg(long, default_value_t = 20)]
    size: u8,
    /// Milliseconds for each move
    #[arg(long, default_value_t = 100)]
    time: u64,
    /// The second player's milliseconds, if they differ: for an engine that keeps some in reserve
    #[arg(long)]
    second_time: Option<u64>,
    /// Positions searched for each move, instead of a time. The machine's load then does not matter
    #[arg(long, conflicts_with_all = ["time", "second_time"])]
    nodes: Option<u64>,
    /// How many pairs of games to play at most
    #[arg(long, default_value_t = 200)]
    pairs: usize,
    /// A file with an opening on each line [default: random ones that the engine finds even]
    #[arg(long)]
    openings: Option<PathBuf>,
    /// Stops once it is clear whether the first player is this many Elo stronger, or no stronger
    #[arg(long, value_name = "ELO")]
    sprt: Option<f64>,
    /// A file for each pair's result. If it has some already, the match goes on from there
    #[arg(long)]
    results: Option<PathBuf>,
    /// How many games are played at once
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let empty = Position::new(args.rule, Size::new(args.size)?);
    let book = args.openings.as_deref().map(|path| read_book(path, &empty)).transpose()?;
    let log = args.results.as_deref().map(files::append_to).transpose()?;
    let done = args.results.as_deref().map(read_results).transpose()?.unwrap_or_default();
    let bar = progress::bar("pairs", done.len(), args.pairs);
    let scoreboard = Mutex::new(Scoreboard::new(done.values().copied().collect(), args.sprt));
    let scoreboard = || scoreboard.lock().unwrap_or_else(PoisonError::into_inner);

    let pairs = (0..args.pairs)
        .filter(|pair| !done.contains_key(pair))
        .take_while(|_| !scoreboard().is_decided());
    parallel::for_each(pairs, args.threads, |pair| {
        let games = play_pair(args, &empty, book.as_deref(), pair)?;
        for fault in games.iter().filter_map(|game| game.fault.as_ref()) {
            bar.suspend(|| eprintln!("{fault}"));
        }
        let mut scoreboard = scoreboard();
        // A pair that ends after the test has stopped must not undo its decision.
        if scoreboard.is_decided() {
            return Ok(());
        }
        scoreboard.add(&games);
        if let Some(mut log) = log.as_ref() {
            log.write_all(format!("{pair} {} {}\n", games[0].points, games[1].points).as_bytes())?;
        }
        bar.set_message(scoreboard.results.to_string());
        bar.inc(1);
        Ok(())
    })?;

    bar.finish_and_clear();
    print!("{}", scoreboard());
    Ok(())
}

fn play_pair(
    args: &Args,
    empty: &Position,
    book: Option<&[Position]>,
    pair: usize,
) -> Result<[GameResult; 2]> {
    let start = match book {
        Some(book) => book[pair % book.len()].clone(),
        None => opening::balanced(
            &mut Engine::new(),
            empty,
            5_000,
            0.1,
            &mut Rng::with_seed(pair as u64),
        ),
    };
    let allowances = match args.nodes {
        Some(nodes) => [Allowance::Nodes(nodes); 2],
        None => [args.time, args.second_time.unwrap_or(args.time)]
            .map(|time| Allowance::Time(Duration::from_millis(time))),
    };
    let play = |next| {
        let seed = (2 * pair + next) as u64;
        game::play([&args.first, &args.second], start.clone(), next, allowances, seed)
    };
    Ok([play(0)?, play(1)?])
}

fn read_book(path: &Path, empty: &Position) -> Result<Vec<Position>> {
    let text = files::read_text(path)?;
    let opening = |line| {
        let mut position = empty.clone();
        parse_points(line)?.into_iter().try_for_each(|point| position.play(point))?;
        anyhow::Ok(position)
    };
    let lines = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let book: Vec<_> = lines
        .map(|(number, line)| {
            opening(line).with_context(|| format!("{}, line {number}", path.display()))
        })
        .collect::<Result<_>>()?;
    ensure!(!book.is_empty(), "{} holds no opening", path.display());
    Ok(book)
}

/// Each line is a pair's number and the first player's half points in its two games.
fn read_results(path: &Path) -> Result<BTreeMap<usize, [u8; 2]>> {
    let parse = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [pair, one @ ("0" | "1" | "2"), two @ ("0" | "1" | "2")] => {
            Ok((pair.parse()?, [one.parse()?, two.parse()?]))
        }
        _ => anyhow::bail!("{line:?} in {} is not a pair's result", path.display()),
    };
    files::read_text(path)?.lines().map(parse).collect()
}
