//! The trainer's floating-point weights, to and from a weights file.

use gomoku_engine::training::layout::{self, Section};

pub fn quantise(weights: &[f32]) -> Vec<u8> {
    let mut integers = Vec::with_capacity(weights.len());
    for section in Section::ALL {
        let scaled = weights[section.range()].iter().map(|weight| weight * section.unit());
        integers.extend(scaled.map(|weight| weight.round() as i16));
    }
    layout::encode(&integers)
}

/// The weights in `file`, if it is a weights file.
pub fn dequantise(file: &[u8]) -> Option<Vec<f32>> {
    let integers = layout::decode(file)?;
    let mut weights = Vec::with_capacity(integers.len());
    for section in Section::ALL {
        let scaled = integers[section.range()].iter().copied().map(f32::from);
        weights.extend(scaled.map(|weight| weight / section.unit()));
    }
    Some(weights)
}
