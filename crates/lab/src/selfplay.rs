//! Games of the engine against itself, which are all that it learns from.

use std::{io::Write, path::PathBuf};

use fastrand::Rng;
use gomoku_engine::{Engine, Limits};
use gomoku_rules::{Color, Position};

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

/// A game in which `engines` move in turn. With `exploration`, a few moves are random.
pub fn play(
    engines: &mut [Engine],
    mut position: Position,
    limits: &Limits,
    mut exploration: Option<&mut Rng>,
) -> anyhow::Result<Finished> {
    let opening = position.moves().to_vec();
    let mut turns = Vec::new();
    while turns.len() < MAX_TURNS
        && let Some(report) = engines[turns.len() % engines.len()].search(&position, limits.clone())
    {
        let mut played = report.best;
        if let Some(rng) = exploration.as_deref_mut()
            && !report.score.is_decisive()
            && rng.f32() < RANDOM_MOVES
        {
            played = opening::near(&position, report.best, 3, rng).unwrap_or(report.best);
        }
        turns.push(Turn { best: report.best, score: report.score.points(), played });
        position.play(played)?;
    }
    let log = GameLog { rule: position.rule(), size: position.size(), opening, turns };
    Ok(Finished { log, winner: position.winner() })
}
