//! Games of the engine against itself, which are all that it learns from.

use std::{io::Write, path::PathBuf};

use fastrand::Rng;
use gomoku_engine::{Engine, Limits, Report, training::scored_moves};
use gomoku_rules::{Color, Point, Position};

use crate::{
    files::{self, append_to, load_model},
    game_log::{GameLog, Turn},
    opening, parallel, progress,
    variants::Variants,
};

/// A game this long is heading for a draw, and has little more to teach.
const MAX_TURNS: usize = 100;
/// The share of moves played at random, as the search meets many positions that follow a bad move.
const RANDOM_MOVES: f32 = 0.02;
/// The share drawn from the policy, as most that it meets follow a move which only looked good.
const LIKELY_MOVES: f32 = 0.25;
/// A side with a lower score draws none, which keeps the game close.
const BEHIND: i32 = -50;
/// In score points, of which the policy's own is 200.
const TEMPERATURE: f32 = 250.0;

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
    #[command(flatten)]
    pub variants: Variants,
    /// A weights file to play with instead of the embedded one
    #[arg(long)]
    pub weights: Option<PathBuf>,
    #[arg(long, default_value_t = 2)]
    pub threads: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let model = args.weights.as_deref().map(load_model).transpose()?;
    let out = append_to(&args.out)?;
    let done = files::read_text(&args.out)?.lines().count();
    let limits = Limits::default().nodes(args.nodes);
    let bar = progress::bar("self-play", done, args.games);
    parallel::for_each(done..args.games, args.threads, |_| {
        let mut engine = model.map_or_else(Engine::new, Engine::with_model);
        let mut rng = Rng::new();
        let empty = args.variants.draw(&mut rng)?;
        let start = opening::balanced(&mut engine, &empty, args.nodes / 2, 0.25, &mut rng);
        let game = play(&mut [engine], start, &limits, Some(&mut rng))?.log;
        // One write for each game, so that a stop leaves whole lines.
        (&out).write_all(format!("{game}\n").as_bytes())?;
        bar.inc(1);
        Ok(())
    })
}

/// A game that has been played out.
pub struct Finished {
    pub log: GameLog,
    pub winner: Option<Color>,
}

/// A game in which `engines` move in turn. With `exploration`, some moves are not the best.
pub fn play(
    engines: &mut [Engine],
    mut position: Position,
    limits: &Limits,
    mut exploration: Option<&mut Rng>,
) -> anyhow::Result<Finished> {
    let opening = position.moves().to_vec();
    let mut turns = Vec::new();
    while turns.len() < MAX_TURNS {
        let engine = &mut engines[turns.len() % engines.len()];
        let Some(report) = engine.search(&position, limits.clone()) else { break };
        let other =
            exploration.as_deref_mut().and_then(|rng| explore(engine, &position, &report, rng));
        let played = other.unwrap_or(report.best);
        turns.push(Turn { best: report.best, score: report.score.points(), played });
        position.play(played)?;
    }
    let log = GameLog { rule: position.rule(), size: position.size(), opening, turns };
    Ok(Finished { log, winner: position.winner() })
}

/// Now and then, a move to play in place of the best.
fn explore(engine: &Engine, position: &Position, report: &Report, rng: &mut Rng) -> Option<Point> {
    if report.score.is_decisive() {
        return None;
    }
    if rng.f32() < RANDOM_MOVES {
        return opening::near(position, report.best, 3, rng);
    }
    if report.score.points() < BEHIND || rng.f32() >= LIKELY_MOVES {
        return None;
    }
    // With Gumbel noise added, each move is the highest as often as the policy says.
    scored_moves(engine, position)
        .into_iter()
        .filter(|&(point, _)| point != report.best && position.check(point).is_ok())
        .max_by_key(|&(_, policy)| {
            policy.saturating_add((-TEMPERATURE * (-rng.f32().ln()).ln()) as i32)
        })
        .map(|(point, _)| point)
}
