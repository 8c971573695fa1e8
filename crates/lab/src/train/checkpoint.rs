//! What a stopped run goes on from: two counts and the optimiser's state, all little-endian.

use std::{fs, path::Path};

use anyhow::{Result, ensure};

use super::optimiser::Optimiser;
use crate::files;

/// How far a run has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Done {
    pub epochs: usize,
    pub steps: usize,
}

pub fn save(path: &Path, done: Done, optimiser: &mut Optimiser) -> Result<()> {
    let counts = [done.epochs, done.steps].map(|count| (count as u32).to_le_bytes());
    let state = optimiser.state().map(|number| number.to_le_bytes());
    files::replace(path, &counts.into_iter().chain(state).flatten().collect::<Vec<_>>())
}

/// Restores the optimiser from the checkpoint, if there is one.
pub fn resume(path: &Path, optimiser: &mut Optimiser) -> Result<Done> {
    if !path.exists() {
        return Ok(Done::default());
    }
    let bytes = fs::read(path)?;
    let words = bytes.as_chunks().0;
    ensure!(
        words.len() == 2 + optimiser.state().count(),
        "{} is of another model; delete it",
        path.display()
    );
    for (number, &word) in optimiser.state().zip(&words[2..]) {
        *number = f32::from_le_bytes(word);
    }
    let count = |index: usize| u32::from_le_bytes(words[index]) as usize;
    Ok(Done { epochs: count(0), steps: count(1) })
}
