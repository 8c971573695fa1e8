//! A match between two players, in colour-swapped pairs.

mod game;
mod process;
mod stats;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use game::{GameResult, Player};
use gomoku_engine::Engine;
use gomoku_rules::{Position, Rule, Size, parse_points};
use stats::{Results, SPRT_BOUND};

use crate::{opening, progress};

#[derive(clap::Args)]
pub struct Args {
    /// A program that speaks the Gomocup protocol, or level:N, or weights:FILE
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
    let mut log = args
        .results
        .as_ref()
        .map(|path| File::options().create(true).append(true).open(path))
        .transpose()?;
    let done = args.results.as_deref().map(read_results).transpose()?.unwrap_or_default();
    let mut results = Results { pairs: done.values().copied().collect() };
    let (bar, next) = (progress::bar("pairs", done.len(), args.pairs), AtomicUsize::new(0));
    let (mut moves, mut time, mut faults) = ([0; 2], [Duration::ZERO; 2], 0);

    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; args.threads] {
            let pairs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&pair| pair < args.pairs);
            let mut played = pairs
                .filter(|pair| !done.contains_key(pair))
                .map(|pair| (pair, play_pair(args, &empty, book.as_deref(), pair)));
            scope.spawn(move || played.try_for_each(|pair| sender.send(pair).ok()));
        }
        for (pair, games) in finished {
            let games: [GameResult; 2] = games?;
            for game in &games {
                moves = [0, 1].map(|player| moves[player] + game.moves[player]);
                time = [0, 1].map(|player| time[player] + game.time[player]);
                faults +=
                    game.fault.iter().inspect(|fault| bar.suspend(|| eprintln!("{fault}"))).count();
            }
            let [one, two] = games.map(|game| game.points);
            log.iter_mut()
                .try_for_each(|log| log.write_all(format!("{pair} {one} {two}\n").as_bytes()))?;
            results.pairs.push([one, two]);
            bar.set_message(results.to_string());
            bar.inc(1);
            if args.sprt.is_some_and(|elo| results.log_likelihood_ratio(elo).abs() >= SPRT_BOUND) {
                break;
            }
        }
        anyhow::Ok(())
    })?;

    bar.finish_and_clear();
    println!("{results}");
    let [first, second] =
        [0, 1].map(|player| 1e3 * time[player].as_secs_f64() / f64::from(moves[player].max(1)));
    println!(
        "in this run: {first:.1} and {second:.1} ms a move, and {faults} illegal moves or crashes"
    );
    if let Some(elo) = args.sprt {
        println!(
            "log-likelihood ratio {:.2}, of ±{SPRT_BOUND:.2}",
            results.log_likelihood_ratio(elo)
        );
    }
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
            empty.rule(),
            empty.size(),
            5_000,
            0.1,
            &mut Rng::with_seed(pair as u64),
        ),
    };
    let times = [args.time, args.second_time.unwrap_or(args.time)].map(Duration::from_millis);
    let play = |next| game::play([&args.first, &args.second], start.clone(), next, times);
    Ok([play(0)?, play(1)?])
}

fn read_book(path: &Path, empty: &Position) -> Result<Vec<Position>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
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
    fs::read_to_string(path)?.lines().map(parse).collect()
}
