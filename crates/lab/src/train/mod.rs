//! Fits an evaluation and a move policy to self-play games, or to the solver's proof samples.

mod checkpoint;
mod dataset;
mod descent;
mod network;
mod optimiser;
mod samples;
#[cfg(test)]
mod tests;
mod validation;
mod weights;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use dataset::{Source, Split};
use descent::Step;
use fastrand::Rng;
use gomoku_engine::training::layout::{Architecture, Section};
use network::{Activations, Network, Weights, zeros};
use optimiser::Optimiser;
use rayon::{ThreadPoolBuilder, prelude::*};
use samples::Sample;
use validation::Losses;
pub use weights::quantise;

use crate::{files, progress};

const BATCH: usize = 1024;
pub const LEARNING_RATE: f32 = 0.02;
/// The learning rate rises from zero over this many steps, and then falls to zero at the end.
const WARM_UP_STEPS: f32 = 30.0;
/// Weight decay is in full force for an epoch of up to this many positions. The more there is to
/// learn from, the less the weights need holding back.
const DECAY_POSITIONS: f32 = 150_000.0;

#[derive(clap::Args)]
pub struct Args {
    /// Files of self-play games, or of proof samples for the guide
    #[arg(required = true)]
    pub files: Vec<PathBuf>,
    /// The weights file to write. A stopped run goes on from the checkpoint beside it
    #[arg(long)]
    pub out: PathBuf,
    /// A weights file to start from, instead of random weights. It decides the architecture
    #[arg(long)]
    pub from: Option<PathBuf>,
    #[arg(long, default_value_t = 6)]
    pub epochs: usize,
    /// The learning rate at its highest
    #[arg(long, default_value_t = LEARNING_RATE)]
    pub rate: f32,
    /// Fits the linear model alone, with no network
    #[arg(long)]
    pub linear: bool,
    /// Fits the solver's guide, which is a global network, and not the model that plays
    #[arg(long)]
    pub guide: bool,
    #[arg(long, default_value_t = 2)]
    pub threads: usize,
}

pub fn run(args: &Args) -> Result<()> {
    ThreadPoolBuilder::new().num_threads(args.threads).build()?.install(|| train(args))
}

fn train(args: &Args) -> Result<()> {
    let Split { training, held_out } = if args.guide {
        Split::read(&args.files, |line| line.parse().map(Source::Proof))?
    } else {
        Split::read(&args.files, |line| line.parse().map(Source::Game))?
    };
    ensure!(training.positions() > 0, "the files hold no position to learn from");
    println!("{} positions, and {} held out", training.positions(), held_out.positions());

    let mut optimiser = optimiser(args)?;
    let checkpoint = args.out.with_extension("checkpoint");
    let mut done = checkpoint::resume(&checkpoint, &mut optimiser)?;
    let chunks = training.chunk_count();
    let bar = progress::bar("training", done.epochs * chunks, args.epochs * chunks);
    let decay = (DECAY_POSITIONS / training.positions() as f32).min(1.0);

    while done.epochs < args.epochs {
        let mut seen = Losses::default();
        for (index, chunk) in training.chunks(done.epochs as u64).enumerate() {
            let batches = chunk.chunks(BATCH);
            let batch_count = batches.len() as f32;
            for (batch_index, batch) in batches.enumerate() {
                let chunks_done =
                    (done.epochs * chunks + index) as f32 + batch_index as f32 / batch_count;
                let left = 1.0 - chunks_done / (args.epochs * chunks) as f32;
                done.steps += 1;
                let learning_rate = args.rate * left.min(done.steps as f32 / WARM_UP_STEPS);
                let gradient = gradient(&optimiser.network(), batch);
                optimiser.step(&gradient, Step { number: done.steps, learning_rate, decay });
            }
            if index + 1 == chunks {
                seen.add(&optimiser.network(), &chunk[..chunk.len() / 4]);
            }
            bar.inc(1);
        }
        done.epochs += 1;
        let mut unseen = Losses::default();
        for chunk in held_out.chunks(0) {
            unseen.add(&optimiser.network(), &chunk);
        }
        bar.suspend(|| println!("epoch {}: held out {unseen}; seen {seen}", done.epochs));
        checkpoint::save(&checkpoint, done, &mut optimiser)?;
    }
    files::replace(&args.out, &quantise(optimiser.architecture, &optimiser.network().weights))?;
    Ok(fs::remove_file(checkpoint)?)
}

fn optimiser(args: &Args) -> Result<Optimiser> {
    let fresh =
        if args.guide || args.linear { Architecture::Global } else { Architecture::Regional };
    let (architecture, start) = match &args.from {
        Some(path) => read_weights(path)?,
        None => (fresh, zeros(fresh.weight_count())),
    };
    let sections = if args.linear {
        &[Section::LinearValue, Section::LinearPolicy, Section::Threats]
    } else {
        architecture.sections()
    };
    Ok(Optimiser::new(architecture, start, sections, &mut Rng::with_seed(1)))
}

fn read_weights(path: &Path) -> Result<(Architecture, Weights)> {
    let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    weights::dequantise(&file).with_context(|| files::not_weights(path))
}

/// The slope of the batch's total loss, of which each thread works out a share.
fn gradient(network: &Network, batch: &[Sample]) -> Weights {
    let of_share = |samples: &[Sample]| {
        let mut activations = Activations::default();
        let mut gradient = zeros(network.weights.len());
        for sample in samples {
            network.run(&mut activations, sample, Some(&mut gradient));
        }
        gradient
    };
    let shares = batch.par_chunks(batch.len().div_ceil(rayon::current_num_threads()));
    let total = shares.map(of_share).reduce_with(|mut sum, share| {
        optimiser::add(&mut sum, &share);
        sum
    });
    total.expect("a batch is not empty")
}

fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
