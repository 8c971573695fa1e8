//! The solver at work on self-play games, which is all that its guide learns from.
//!
//! A search from a position of a game meets many others. A sample of those is each solved afresh, so
//! that the guide learns about the very positions that it is asked about.

use std::{io::Write, path::PathBuf};

use fastrand::Rng;
use gomoku_engine::{
    Engine, Limits,
    training::{Model, ProofAttempt, positions_met},
};
use gomoku_rules::{Color, Position, Rule, Size};

use crate::{
    files::{self, append_to, load_model},
    opening, parallel, progress,
    proof_sample::ProofSample,
    selfplay,
    variants::Variants,
};

/// Positions searched for each move of a game. Weak play leaves many wins to find.
const GAME_NODES: u64 = 200;
/// The share of a game's positions that a search starts from.
const STARTS: f32 = 0.25;
/// A search from there is given between these powers of two in positions.
const SEARCH_BITS: std::ops::RangeInclusive<u32> = 9..=14;
/// The share of the positions that it meets which become proof samples.
const SAMPLED: f32 = 0.015;

#[derive(clap::Args)]
pub struct Args {
    /// The file of proof samples. If it has some already, the run goes on from there
    out: PathBuf,
    /// About how many proof samples the file is to hold
    #[arg(long = "lessons", value_name = "COUNT")]
    samples: usize,
    /// Positions searched for each sample
    #[arg(long, default_value_t = 2_000)]
    nodes: u64,
    /// A weights file to lead the solver instead of the embedded guide
    #[arg(long)]
    guide: Option<PathBuf>,
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let guide = args.guide.as_deref().map(load_model).transpose()?;
    let out = append_to(&args.out)?;
    let done = files::read_text(&args.out)?.lines().count();
    let bar = progress::bar("study", done, args.samples);
    parallel::for_each(0..args.threads, args.threads, |_| {
        let mut engine = Engine::new();
        let mut rng = Rng::new();
        while bar.position() < args.samples as u64 {
            let samples = sample_a_game(&mut engine, guide, args.nodes, &mut rng)?;
            let lines: Vec<_> = samples.iter().map(|sample| format!("{sample}\n")).collect();
            // One write for each game, so that a stop leaves whole lines.
            (&out).write_all(lines.concat().as_bytes())?;
            bar.inc(samples.len() as u64);
        }
        Ok(())
    })
}

fn sample_a_game(
    engine: &mut Engine,
    guide: Option<&'static Model>,
    nodes: u64,
    rng: &mut Rng,
) -> anyhow::Result<Vec<ProofSample>> {
    // Forbidden points are the hardest thing to learn, so renju has the most games.
    let empty = if rng.bool() {
        Position::new(Rule::Renju, Size::default())
    } else {
        Variants::default().draw(rng)?
    };
    let mut position = opening::balanced(engine, &empty, GAME_NODES, 0.4, rng);
    let engines = std::slice::from_mut(engine);
    let game =
        selfplay::play(engines, position.clone(), &Limits::default().nodes(GAME_NODES), Some(rng))?
            .log;

    let mut samples = Vec::new();
    for turn in game.turns {
        if rng.f32() < STARTS {
            let attacker = position.turn();
            let budget = 1 << rng.u32(SEARCH_BITS);
            for path in positions_met(&position, attacker, guide, budget, || rng.f32() < SAMPLED) {
                let mut met = position.clone();
                path.into_iter().try_for_each(|point| met.play(point))?;
                samples.push(solve(&met, attacker, guide, nodes));
            }
        }
        position.play(turn.played)?;
    }
    Ok(samples)
}

fn solve(
    position: &Position,
    attacker: Color,
    guide: Option<&'static Model>,
    nodes: u64,
) -> ProofSample {
    let ProofAttempt { cost, best } = ProofAttempt::new(position, attacker, guide, nodes);
    let moves = position.moves().to_vec();
    ProofSample { rule: position.rule(), size: position.size(), moves, attacker, cost, best }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_have_wins_and_failures_and_legal_moves() -> anyhow::Result<()> {
        let mut engine = Engine::new();
        let mut rng = Rng::with_seed(1);
        let mut samples = Vec::new();
        while samples.len() < 200 {
            samples.extend(sample_a_game(&mut engine, None, 500, &mut rng)?);
        }
        let proven = samples.iter().filter(|sample| sample.cost.is_some()).count();
        assert!((10..samples.len() - 10).contains(&proven), "{proven} of {}", samples.len());

        for sample in samples {
            let mut position = Position::new(sample.rule, sample.size);
            sample.moves.iter().try_for_each(|&point| position.play(point))?;
            // An attack that led to no proof is nothing to imitate.
            if position.turn() == sample.attacker && sample.cost.is_none() {
                assert_eq!(sample.best, None, "{sample}");
            }
            sample.best.map_or(Ok(()), |point| position.play(point))?;
        }
        Ok(())
    }
}
