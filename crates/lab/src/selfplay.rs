//! Games of the engine against itself, which are all that it learns from.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use anyhow::Context;
use fastrand::Rng;
use gomoku_engine::{Engine, Limits, training::Model};
use gomoku_rules::{Rule, Size};

use crate::{
    opening, progress,
    record::{Record, Turn},
};

/// A game this long is heading for a draw, and has little more to teach.
const MAX_TURNS: usize = 100;
/// The share of moves played at random, as the search meets many positions that follow a bad move.
const RANDOM_MOVES: f32 = 0.02;

#[derive(clap::Args)]
pub struct Args {
    /// The file of games. If it has some already, the run goes on from there
    pub out: PathBuf,
    /// How many games the file is to hold
    #[arg(long)]
    pub games: usize,
    /// Positions searched for each move
    #[arg(long, default_value_t = 2_500)]
    pub nodes: u64,
    /// A weights file to play with instead of the embedded one
    #[arg(long)]
    pub weights: Option<PathBuf>,
    #[arg(long, default_value_t = 2)]
    pub threads: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let model = args.weights.as_deref().map(load_model).transpose()?;
    let out = File::options().create(true).append(true).open(&args.out)?;
    let done = fs::read_to_string(&args.out)?.lines().count();
    let (next, bar) = (AtomicUsize::new(done), progress::bar("self-play", done, args.games));
    let work = || {
        let mut engine = model.map_or_else(Engine::new, Engine::with_model);
        while next.fetch_add(1, Relaxed) < args.games {
            let record = play(&mut engine, args.nodes, &mut Rng::new())?;
            // One write for each game, so that a stop leaves whole lines.
            (&out).write_all(format!("{record}\n").as_bytes())?;
            bar.inc(1);
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..args.threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| {
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

/// Reads a weights file, for the life of the process.
pub fn load_model(path: &Path) -> anyhow::Result<&'static Model> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let model = Model::from_bytes(&bytes)
        .with_context(|| format!("{} has the wrong length for a weights file", path.display()))?;
    Ok(Box::leak(Box::new(model)))
}

pub fn play(engine: &mut Engine, nodes: u64, rng: &mut Rng) -> anyhow::Result<Record> {
    let (rule, side) = match rng.u8(..20) {
        0..10 => (Rule::Freestyle, 20),
        10..12 => (Rule::Freestyle, 15),
        12..15 => (Rule::Renju, 15),
        15..17 => (Rule::Standard, 15),
        17 => (Rule::Caro, 15),
        _ => (Rule::ALL[rng.usize(..4)], rng.u8(9..=26)),
    };
    let size = Size::new(side)?;
    let mut position = opening::balanced(engine, rule, size, nodes / 2, 0.25, rng);
    let mut record = Record { rule, size, opening: position.moves().to_vec(), turns: Vec::new() };
    while record.turns.len() < MAX_TURNS
        && let Some(report) = engine.search(&position, Limits::default().nodes(nodes))
    {
        let explores = !report.score.is_decisive() && rng.f32() < RANDOM_MOVES;
        let random = explores.then(|| opening::near(&position, report.best, 3, rng)).flatten();
        let played = random.unwrap_or(report.best);
        record.turns.push(Turn { best: report.best, score: report.score.points(), played });
        position.play(played)?;
    }
    Ok(record)
}
