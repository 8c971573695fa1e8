//! The training files, kept as moves and turned into positions only a few at a time.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::PathBuf,
};

use anyhow::{Context, Result};
use fastrand::Rng;
use gomoku_rules::Point;
use rayon::prelude::*;

use super::samples::{self, Sample};
use crate::{files, game_log::GameLog, proof_sample::ProofSample};

/// One opening in this many is held out.
const HOLD_OUT: u64 = 25;
/// About how many positions are in memory at once, and are shuffled together.
const CHUNK_POSITIONS: usize = 100_000;

/// One line of a file.
pub enum Source {
    Game(GameLog),
    Proof(ProofSample),
}

impl Source {
    fn opening(&self) -> &[Point] {
        match self {
            Self::Game(game) => &game.opening,
            Self::Proof(proof) => &proof.moves[..proof.moves.len().min(2)],
        }
    }

    /// The most samples that it gives.
    fn positions(&self) -> usize {
        match self {
            Self::Game(game) => game.turns.len(),
            Self::Proof(_) => 1,
        }
    }

    fn samples(&self) -> Vec<Sample> {
        match self {
            Self::Game(game) => samples::from_game(game),
            Self::Proof(proof) => Vec::from_iter(samples::from_proof(proof)),
        }
    }
}

#[derive(Default)]
pub struct Dataset(Vec<Source>);

/// Lines that share an opening are on the same side of it.
#[derive(Default)]
pub struct Split {
    pub training: Dataset,
    pub held_out: Dataset,
}

impl Split {
    pub fn read(paths: &[PathBuf], parse: fn(&str) -> Result<Source>) -> Result<Self> {
        let mut split = Self::default();
        for path in paths {
            for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
                let source =
                    parse(line).with_context(|| format!("{}, line {number}", path.display()))?;
                let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(source.opening());
                if hash.is_multiple_of(HOLD_OUT) {
                    split.held_out.0.push(source);
                } else {
                    split.training.0.push(source);
                }
            }
        }
        Ok(split)
    }
}

impl Dataset {
    pub fn positions(&self) -> usize {
        self.0.iter().map(Source::positions).sum()
    }

    pub fn chunk_count(&self) -> usize {
        self.positions().div_ceil(CHUNK_POSITIONS)
    }

    /// Every sample once, in an order that `seed` decides, in [`chunk_count`](Self::chunk_count)
    /// parts. Each part is made only when it is asked for.
    pub fn chunks(&self, seed: u64) -> impl Iterator<Item = Vec<Sample>> {
        let mut rng = Rng::with_seed(seed);
        let mut sources: Vec<_> = self.0.iter().collect();
        rng.shuffle(&mut sources);
        let count = self.chunk_count();
        (0..count).map(move |chunk| {
            let part = &sources[chunk * sources.len() / count..(chunk + 1) * sources.len() / count];
            let mut samples: Vec<_> =
                part.par_iter().flat_map_iter(|source| source.samples()).collect();
            rng.shuffle(&mut samples);
            samples
        })
    }
}
