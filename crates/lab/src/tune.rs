//! Tunes the search's parameters by simultaneous perturbation (SPSA).
//!
//! Each pair of games sets the parameters, perturbed at random, against the opposite perturbation. They then
//! move a little towards the side that scored more.

use std::{fs, io::Write, path::PathBuf, sync::Mutex, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use fastrand::Rng;
use gomoku_engine::{
    Engine, Limits,
    training::{Model, Params, Tunable},
};
use gomoku_rules::Position;

use crate::{
    files::{self, load_model},
    game_log::GameLog,
    opening, parallel,
    params_file::{self, PAIRS},
    progress, selfplay,
    variants::Variants,
};

/// The share of its step that a parameter moves for a pair won twice, at the start.
const FIRST_RATE: f32 = 0.05;
/// The same at the end.
const LAST_RATE: f32 = 0.012;

#[derive(clap::Args)]
pub struct Args {
    /// The file for the parameters so far. If it exists, the run goes on from there
    state: PathBuf,
    /// How many pairs of games to play in all
    #[arg(long)]
    pairs: usize,
    /// Positions searched for each move
    #[arg(long, default_value_t = 5_000)]
    nodes: u64,
    /// Milliseconds that also limit each move, so that speed counts. It needs an idle machine
    #[arg(long)]
    time: Option<u64>,
    /// Tunes only the parameters with these names
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    #[command(flatten)]
    variants: Variants,
    /// A file to append the games to, as they are as good to train on as any
    #[arg(long)]
    games: Option<PathBuf>,
    /// A weights file to play with instead of the embedded one
    #[arg(long)]
    weights: Option<PathBuf>,
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mask = mask(&args.only)?;
    let model = args.weights.as_deref().map(load_model).transpose()?;
    let games = args.games.as_deref().map(files::append_to).transpose()?;
    let state = fs::read_to_string(&args.state).map_or(Ok(State::default()), |t| State::read(&t));
    let state = state.with_context(|| format!("cannot resume from {}", args.state.display()))?;
    let bar = progress::bar("pairs", state.pairs, args.pairs);
    let mut limits = Limits::default().nodes(args.nodes);
    if let Some(time) = args.time {
        limits = limits.time(Duration::from_millis(time));
    }
    let jobs = state.pairs..args.pairs;
    let state = Mutex::new(state);
    let lock = || state.lock().map_err(|_| anyhow!("another worker has failed"));

    parallel::for_each(jobs, args.threads, |pair| {
        let mut rng = Rng::new();
        let signs: Vec<_> = mask.iter().map(|&one| if rng.bool() { one } else { -one }).collect();
        let centre = lock()?.params;
        let sides = [1.0, -1.0].map(|way| perturbed(centre, &signs, way));
        let Pair { lead, logs } =
            play_pair(&sides, model, &args.variants.draw(&mut rng)?, &limits, &mut rng)?;

        let mut state = lock()?;
        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * pair as f32 / args.pairs as f32;
        *state =
            State { pairs: state.pairs + 1, params: perturbed(state.params, &signs, rate * lead) };
        files::replace(&args.state, state.write().as_bytes())?;
        if let Some(mut games) = games.as_ref() {
            games.write_all(format!("{}\n{}\n", logs[0], logs[1]).as_bytes())?;
        }
        bar.inc(1);
        Ok(())
    })?;
    print!("{}", lock()?.write());
    Ok(())
}

/// By parameter: 1 if it is to be tuned, and else 0.
fn mask(only: &[String]) -> Result<Vec<f32>> {
    let names: Vec<_> = Params::default().tunables().iter().map(|tunable| tunable.name).collect();
    if let Some(unknown) = only.iter().find(|name| !names.contains(&name.as_str())) {
        bail!("{unknown} is no parameter");
    }
    let is_tuned = |name: &str| only.is_empty() || only.iter().any(|wanted| wanted == name);
    Ok(names.into_iter().map(|name| is_tuned(name).into()).collect())
}

/// Moves each parameter by `steps` of its own step, in the direction of its sign.
fn perturbed(mut params: Params, signs: &[f32], steps: f32) -> Params {
    for (Tunable { value, step, .. }, sign) in params.tunables().into_iter().zip(signs) {
        *value += sign * steps * step;
    }
    params
}

/// One opening, played with each colour.
struct Pair {
    /// The first side's lead, from -1 to 1.
    lead: f32,
    logs: Vec<GameLog>,
}

fn play_pair(
    sides: &[Params; 2],
    model: Option<&'static Model>,
    empty: &Position,
    limits: &Limits,
    rng: &mut Rng,
) -> Result<Pair> {
    let engine = |params| model.map_or_else(Engine::new, Engine::with_model).with_params(params);
    let opening = opening::balanced(&mut engine(Params::default()), empty, 1_500, 0.15, rng);
    let mut pair = Pair { lead: 0.0, logs: Vec::new() };
    for opener in 0..2 {
        let mut engines = [engine(sides[opener]), engine(sides[1 - opener])];
        let game = selfplay::play(&mut engines, opening.clone(), limits, None)?;
        if let Some(color) = game.winner {
            let winner = if color == opening.turn() { opener } else { 1 - opener };
            pair.lead += if winner == 0 { 0.5 } else { -0.5 };
        }
        pair.logs.push(game.log);
    }
    Ok(pair)
}

/// On file: `pairs = N`, and then `name = value` for each parameter.
#[derive(Debug, Default, PartialEq)]
struct State {
    pairs: usize,
    params: Params,
}

impl State {
    fn read(text: &str) -> Result<Self> {
        let pairs = text.lines().find_map(|line| line.strip_prefix(PAIRS)?.strip_prefix(" = "));
        let pairs = pairs.context("the count of pairs is missing")?.parse()?;
        Ok(Self { pairs, params: params_file::parse(text)? })
    }

    fn write(&self) -> String {
        format!("{PAIRS} = {}\n{}", self.pairs, params_file::write(self.params))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_named_parameters_move() -> Result<()> {
        let moved = perturbed(Params::default(), &mask(&["iir".into()])?, 1.0);
        let [before, after] = [Params::default(), moved].map(params_file::write);
        let changed: Vec<_> = after.lines().filter(|line| !before.contains(line)).collect();
        assert!(matches!(changed[..], [line] if line.starts_with("iir = ")), "{changed:?}");
        assert!(mask(&["irr".into()]).is_err());
        Ok(())
    }

    #[test]
    fn a_stopped_run_resumes_with_the_same_parameters() -> Result<()> {
        let state =
            State { pairs: 7, params: perturbed(Params::default(), &[1.0, -1.0, 1.0], 0.3) };
        assert_ne!(state.params, Params::default());
        assert_eq!(State::read(&state.write())?, state);
        Ok(())
    }
}
