//! The whole path from no knowledge to a weights file.

use std::{fs, path::PathBuf};

use gomoku_engine::training::layout::Architecture;

use crate::{selfplay, train, variants::Variants};

/// How many games the first generation plays. Each later one plays half as many again.
const FIRST_GAMES: f64 = 500.0;
const MAX_GAMES: f64 = 4_000.0;
/// How many generations of games a model is fitted to.
const WINDOW: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for each generation's games and weights. A stopped run goes on from there
    folder: PathBuf,
    /// The last generation to train
    #[arg(long)]
    generations: usize,
    #[arg(long, default_value_t = 2)]
    threads: usize,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let weights = |generation: usize| args.folder.join(format!("{generation:02}.bin"));
    let games = |generation: usize| args.folder.join(format!("{generation:02}.games"));
    fs::create_dir_all(&args.folder)?;
    let zeros = vec![0.0; Architecture::Regional.weight_count()];
    fs::write(weights(0), train::quantise(Architecture::Regional, &zeros))?;

    for generation in (1..=args.generations).filter(|&generation| !weights(generation).exists()) {
        println!("generation {generation}");
        selfplay::run(&selfplay::Args {
            out: games(generation),
            games: (FIRST_GAMES * 1.5_f64.powf(generation as f64 - 1.0)).min(MAX_GAMES) as usize,
            nodes: if generation <= 7 { 1_000 } else { 1_500 },
            variants: Variants::default(),
            weights: Some(weights(generation - 1)),
            threads: args.threads,
        })?;
        // The first generations play too badly to be worth remembering for long.
        let window = generation.saturating_sub(6).clamp(2.min(generation), WINDOW);
        train::run(&train::Args {
            files: (generation + 1 - window..=generation).map(games).collect(),
            out: weights(generation),
            from: None,
            epochs: 4,
            rate: train::LEARNING_RATE,
            linear: false,
            guide: false,
            threads: args.threads,
        })?;
    }
    Ok(())
}
