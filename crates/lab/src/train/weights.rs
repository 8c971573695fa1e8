//! The trainer's floating-point weights, to and from a weights file.

use gomoku_engine::training::layout::{self, Architecture};

use super::network::{Weights, zeros};

pub fn quantise(architecture: Architecture, weights: &[f32]) -> Vec<u8> {
    let mut integers = Vec::with_capacity(weights.len());
    for section in architecture.sections() {
        let scaled = weights[section.range()].iter().map(|weight| weight * section.unit());
        integers.extend(scaled.map(|weight| weight.round() as i16));
    }
    layout::encode(architecture, &integers)
}

/// The weights in `file`, if it is a weights file.
pub fn dequantise(file: &[u8]) -> Option<(Architecture, Weights)> {
    let (architecture, integers) = layout::decode(file)?;
    let mut weights = zeros(integers.len());
    for section in architecture.sections() {
        for at in section.range() {
            weights[at] = f32::from(integers[at]) / section.unit();
        }
    }
    Some((architecture, weights))
}
