//! A regional network's estimate of its value's error, in log-odds.
//!
//! Its slope stops at its own weights, so that it takes nothing from the value or the policy.

use gomoku_engine::training::layout::{HIDDEN, Section};
use pulp::Simd;

use super::vector::{add, dot, row, row_mut};

const START: usize = Section::Uncertainty.range().start;
const BIAS: usize = START + 2 * HIDDEN;
/// Log-odds beyond this all count as certain.
const CERTAIN: f32 = 5.0;
const MAX_ERROR: f32 = 3.0;

/// How far a `value` in log-odds is from its `target`, which is a chance.
pub fn error(value: f32, target: f32) -> f32 {
    let [value, target] =
        [value, (target / (1.0 - target)).ln()].map(|odds| odds.clamp(-CERTAIN, CERTAIN));
    (value - target).abs().min(MAX_ERROR)
}

#[inline(always)]
pub fn forward(simd: impl Simd, weights: &[f32], [hidden, deep]: [&[f32; HIDDEN]; 2]) -> f32 {
    dot(simd, hidden, row(weights, START))
        + dot(simd, deep, row(weights, START + HIDDEN))
        + weights[BIAS]
}

#[inline(always)]
pub fn backward(
    simd: impl Simd,
    [hidden, deep]: [&[f32; HIDDEN]; 2],
    slope: f32,
    gradient: &mut [f32],
) {
    add(simd, row_mut(gradient, START), slope, hidden);
    add(simd, row_mut(gradient, START + HIDDEN), slope, deep);
    gradient[BIAS] += slope;
}
