//! Fits an evaluation and a move policy to self-play games, or to the solver's proof samples.

mod backprop;
mod optimiser;
mod samples;
#[cfg(test)]
mod tests;

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use backprop::Activations;
use fastrand::Rng;
use gomoku_engine::training::layout::Section;
use gomoku_rules::Point;
use optimiser::Optimiser;
use samples::Sample;

use crate::{files::replace, game_log::GameLog, progress, proof_sample::ProofSample};

const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.01;
/// Weight decay is in full force for an epoch of up to this many batches.
const DECAY_BATCHES: f32 = 300.0;
/// One game in this many is held out.
const HOLD_OUT: u64 = 25;

#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play games, or of proof samples for the guide
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The weights file to write. A stopped run goes on from the checkpoint beside it
    #[arg(long)]
    pub out: PathBuf,
    #[arg(long, default_value_t = 6)]
    pub epochs: usize,
    /// Fits the linear model alone, with no network
    #[arg(long)]
    pub linear: bool,
    /// Fits the solver's guide, and not the model that plays
    #[arg(long)]
    pub guide: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (training, held_out) = load(&args.files, if args.guide { read_proof } else { read_game })?;
    ensure!(!training.is_empty(), "the files hold no position to learn from");
    println!("{} positions, and {} held out", training.len(), held_out.len());
    let checkpoint = args.out.with_extension("checkpoint");
    let mut optimiser = Optimiser::new(args.linear, &mut Rng::with_seed(1));
    let first_epoch = resume(&checkpoint, &mut optimiser)?;

    let batches = training.len().div_ceil(BATCH);
    let bar = progress::bar("training", first_epoch * batches, args.epochs * batches);
    // The more there is to learn from, the less the weights need holding back.
    let decay = (DECAY_BATCHES / batches as f32).min(1.0);
    let mut activations = Activations::new();
    for epoch in first_epoch..args.epochs {
        let mut order: Vec<_> = training.iter().collect();
        Rng::with_seed(epoch as u64).shuffle(&mut order);
        for (step, batch) in (epoch * batches + 1..).zip(order.chunks(BATCH)) {
            let (weights, mut gradient) = (optimiser.weights(), vec![0.0; Section::TOTAL]);
            for sample in batch {
                backprop::run(&mut activations, &weights, sample, Some(&mut gradient));
            }
            let left = 1.0 - step as f32 / (args.epochs * batches) as f32;
            optimiser.step(gradient, LEARNING_RATE * left.min(step as f32 / 30.0), decay, step);
            bar.inc(1);
        }
        let weights = optimiser.weights();
        let seen = validate(&weights, &training[..held_out.len().min(training.len())]);
        bar.suspend(|| {
            println!(
                "epoch {}: held out {}; seen {seen}",
                epoch + 1,
                validate(&weights, &held_out)
            );
        });
        let numbers = optimiser.state.as_flattened().iter().copied().chain([(epoch + 1) as f32]);
        replace(&checkpoint, &numbers.flat_map(f32::to_le_bytes).collect::<Vec<_>>())?;
    }
    replace(&args.out, &quantise(&optimiser.weights()))?;
    Ok(fs::remove_file(checkpoint)?)
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// A line's opening, and its positions.
type ParsedLine = anyhow::Result<(Vec<Point>, Vec<Sample>)>;

fn read_game(line: &str) -> ParsedLine {
    let game: GameLog = line.parse()?;
    let samples = samples::from_game(&game);
    Ok((game.opening, samples))
}

fn read_proof(line: &str) -> ParsedLine {
    let sample: ProofSample = line.parse()?;
    let opening = sample.moves.iter().copied().take(2).collect();
    Ok((opening, samples::from_proof(&sample).into_iter().collect()))
}

/// The positions to train on, and those of the games held out.
fn load(
    files: &[PathBuf],
    read: fn(&str) -> ParsedLine,
) -> anyhow::Result<(Vec<Sample>, Vec<Sample>)> {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for file in files {
        let text =
            fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
        for (number, line) in (1..).zip(text.lines()) {
            let (opening, samples) =
                read(line).with_context(|| format!("{}, line {number}", file.display()))?;
            // Games that share an opening stay on one side of the split.
            let opening = BuildHasherDefault::<DefaultHasher>::new().hash_one(opening);
            let set = if opening.is_multiple_of(HOLD_OUT) { &mut held_out } else { &mut training };
            set.extend(samples);
        }
    }
    Ok((training, held_out))
}

/// Restores the optimiser from a checkpoint, if there is one, and gives the epochs done.
fn resume(checkpoint: &Path, optimiser: &mut Optimiser) -> anyhow::Result<usize> {
    let Ok(bytes) = fs::read(checkpoint) else { return Ok(0) };
    let numbers: Vec<_> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    let state = optimiser.state.as_flattened_mut();
    ensure!(
        numbers.len() == state.len() + 1,
        "{} is of another model; delete it",
        checkpoint.display()
    );
    state.copy_from_slice(&numbers[..state.len()]);
    Ok(numbers[state.len()] as usize)
}

fn validate(weights: &[f32], samples: &[Sample]) -> String {
    let mut activations = Activations::new();
    let outcomes: Vec<_> = samples
        .iter()
        .map(|sample| backprop::run(&mut activations, weights, sample, None))
        .collect();
    let moves = samples.iter().filter(|sample| sample.best.is_some()).count() as f32;
    format!(
        "value loss {:.4}, policy loss {:.4}, {:.1}% of moves foreseen",
        outcomes.iter().map(|outcome| outcome.value_loss).sum::<f32>() / outcomes.len() as f32,
        outcomes.iter().map(|outcome| outcome.policy_loss).sum::<f32>() / moves,
        100.0 * outcomes.iter().filter(|outcome| outcome.agrees).count() as f32 / moves,
    )
}

fn quantise(weights: &[f32]) -> Vec<u8> {
    let scaled =
        |section: Section| weights[section.range()].iter().map(move |w| w * section.unit());
    Section::ALL
        .into_iter()
        .flat_map(scaled)
        .flat_map(|w| (w.round() as i16).to_le_bytes())
        .collect()
}
