//! The model in floating point: one position forward, and its gradient back.

// Code is compiled for AVX2 only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use std::sync::LazyLock;

use gomoku_engine::training::{
    Inputs, SquareInputs,
    layout::{CEILING, CODES, HALF, HIDDEN, ONE, POOL, Section, THREAT_SETS, WIDTH, threshold},
    opposite_features,
};
use gomoku_rules::Color;
use multiversion::multiversion;

use super::{samples::Sample, sigmoid};

/// The weight of the policy's loss beside the value's.
pub const POLICY_SHARE: f32 = 0.25;
const TOP: f32 = CEILING as f32 / ONE as f32;

/// What the model made of one position.
pub struct Outcome {
    /// The value, in log-odds.
    #[cfg_attr(not(test), expect(dead_code, reason = "tests compare it with integer inference"))]
    pub value: f32,
    pub value_loss: f32,
    pub policy_loss: f32,
    /// Whether the policy's first move was the searched one.
    pub agrees: bool,
}

const HIDDEN_AT: usize = Section::Hidden.range().start;
const OUTPUT_AT: usize = Section::Output.range().start;
const POLICY_AT: usize = Section::Policy.range().start;
const POLICY_BIAS_AT: usize = Section::PolicyBias.range().start;

/// What the forward pass leaves for the backward one. Halves are in the order mover, waiter.
#[derive(Default)]
pub struct Activations {
    opposite: &'static [u16],
    /// By square.
    active: Vec<[f32; WIDTH]>,
    pooled: [f32; WIDTH],
    hidden: [f32; HIDDEN],
    policy: [f32; WIDTH],
    /// By move: its log-odds, then the loss's slope with respect to them.
    moves: Vec<f32>,
}

/// Scores `sample`, and adds the slope of its loss to `gradient` if there is one.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn run(
    activations: &mut Activations,
    weights: &[f32],
    sample: &Sample,
    gradient: Option<&mut [f32]>,
) -> Outcome {
    let value = activations.forward(weights, &sample.inputs);
    let chance = sigmoid(value).clamp(1e-6, 1.0 - 1e-6);
    let value_loss = -sample.value * chance.ln() - (1.0 - sample.value) * (1.0 - chance).ln();
    let (policy_loss, agrees) = if let Some(best) = sample.best {
        softmax_slopes(&mut activations.moves, best)
    } else {
        activations.moves.clear();
        (0.0, false)
    };
    if let Some(gradient) = gradient {
        activations.backward(
            weights,
            &sample.inputs,
            sample.value_weight * (chance - sample.value),
            gradient,
        );
    }
    Outcome { value, value_loss, policy_loss, agrees }
}

impl Activations {
    pub fn new() -> Self {
        static OPPOSITE: LazyLock<Vec<u16>> = LazyLock::new(opposite_features);
        Self { opposite: &OPPOSITE, ..Self::default() }
    }

    /// Gives the value in log-odds.
    #[inline(always)]
    fn forward(&mut self, weights: &[f32], inputs: &Inputs) -> f32 {
        let floor: [f32; WIDTH] =
            std::array::from_fn(|at| -f32::from(threshold(at)) / f32::from(ONE));
        self.pooled = [0.0; WIDTH];
        self.active.clear();
        for square in &inputs.squares {
            let mut channels = floor;
            for (half, rows) in
                channels.as_chunks_mut::<HALF>().0.iter_mut().zip(self.rows(square, inputs.turn))
            {
                for row in rows {
                    add(half, 1.0, &weights[row..row + HALF]);
                }
            }
            for channel in &mut channels {
                *channel = channel.clamp(0.0, TOP);
            }
            add(&mut self.pooled, 1.0 / POOL as f32, &channels);
            self.active.push(channels);
        }
        for (unit, sum) in self.hidden.iter_mut().enumerate() {
            *sum = (weights[bias_at(inputs) + unit]
                + dot(&self.pooled, &weights[HIDDEN_AT + unit * WIDTH..]))
            .max(0.0);
        }
        for (at, want) in self.policy.iter_mut().enumerate() {
            *want = weights[POLICY_BIAS_AT + at]
                + dot(&self.hidden, &weights[POLICY_AT + at * HIDDEN..]);
        }
        self.moves.clear();
        for (square, channels) in inputs.squares[..inputs.moves].iter().zip(&self.active) {
            let [attack, defence] = policy_terms(inputs, square);
            self.moves.push(weights[attack] + weights[defence] + dot(&self.policy, channels));
        }
        let linear: f32 = value_terms(inputs).map(|(at, times)| times * weights[at]).sum();
        linear + dot(&self.hidden, &weights[OUTPUT_AT..])
    }

    /// `d_value` and each `d_` name are the loss's slope with respect to that quantity.
    #[inline(always)]
    fn backward(&self, weights: &[f32], inputs: &Inputs, d_value: f32, gradient: &mut [f32]) {
        for (at, times) in value_terms(inputs) {
            gradient[at] += d_value * times;
        }
        let mut d_policy = [0.0; WIDTH];
        for ((square, channels), &slope) in inputs.squares.iter().zip(&self.active).zip(&self.moves)
        {
            for at in policy_terms(inputs, square) {
                gradient[at] += slope;
            }
            add(&mut d_policy, slope, channels);
        }
        let mut d_hidden = [0.0; HIDDEN];
        add(&mut gradient[OUTPUT_AT..], d_value, &self.hidden);
        add(&mut d_hidden, d_value, &weights[OUTPUT_AT..]);
        add(&mut gradient[POLICY_BIAS_AT..], 1.0, &d_policy);
        for (at, slope) in d_policy.into_iter().enumerate() {
            add(&mut gradient[POLICY_AT + at * HIDDEN..], slope, &self.hidden);
            add(&mut d_hidden, slope, &weights[POLICY_AT + at * HIDDEN..]);
        }
        let mut d_pooled = [0.0; WIDTH];
        for (unit, slope) in
            d_hidden.into_iter().enumerate().filter(|&(unit, _)| self.hidden[unit] > 0.0)
        {
            gradient[bias_at(inputs) + unit] += slope;
            add(&mut gradient[HIDDEN_AT + unit * WIDTH..], slope, &self.pooled);
            add(&mut d_pooled, slope / POOL as f32, &weights[HIDDEN_AT + unit * WIDTH..]);
        }
        for (index, (square, channels)) in inputs.squares.iter().zip(&self.active).enumerate() {
            let mut slopes = d_pooled;
            add(&mut slopes, self.moves.get(index).copied().unwrap_or(0.0), &self.policy);
            for (slope, &channel) in slopes.iter_mut().zip(channels) {
                *slope = if channel.min(TOP - channel) > 0.0 { *slope } else { 0.0 };
            }
            for (half, rows) in
                slopes.as_chunks::<HALF>().0.iter().zip(self.rows(square, inputs.turn))
            {
                for row in rows {
                    add(&mut gradient[row..row + HALF], 1.0, half);
                }
            }
        }
    }

    /// Where the rows of each half of a square start among the weights.
    #[inline(always)]
    fn rows(&self, square: &SquareInputs, turn: Color) -> [[usize; 4]; 2] {
        let start = |feature: u16| {
            usize::from(feature) * HALF + const { Section::Embeddings.range().start }
        };
        let black = square.features.map(start);
        let white = square.features.map(|feature| start(self.opposite[usize::from(feature)]));
        if turn == Color::Black { [black, white] } else { [white, black] }
    }
}

fn bias_at(inputs: &Inputs) -> usize {
    inputs.buckets[0] * HIDDEN + const { Section::HiddenBias.range().start }
}

/// A code's place within a section that has a weight for the mover and one for the waiter.
fn coded(inputs: &Inputs, role: usize, code: u16) -> usize {
    2 * (inputs.buckets[role] * CODES + usize::from(code)) + role
}

/// The linear value's weights, and how many times each counts.
fn value_terms(inputs: &Inputs) -> impl Iterator<Item = (usize, f32)> {
    let values = const { Section::LinearValue.range().start };
    let threats = const { Section::Threats.range().start };
    let counted = (0..2).flat_map(move |role| {
        inputs.counts[role]
            .iter()
            .map(move |&(code, count)| (values + coded(inputs, role, code), f32::from(count)))
    });
    counted.chain([(threats + inputs.buckets[0] * THREAT_SETS + inputs.threats, 1.0)])
}

/// The two weights of a move's linear policy.
fn policy_terms(inputs: &Inputs, square: &SquareInputs) -> [usize; 2] {
    [0, 1].map(|role| {
        coded(inputs, role, square.codes[role]) + const { Section::LinearPolicy.range().start }
    })
}

/// Replaces log-odds by the slopes of their loss. Gives that loss, and whether `best` led.
fn softmax_slopes(moves: &mut [f32], best: usize) -> (f32, bool) {
    let top = moves.iter().copied().fold(f32::MIN, f32::max);
    let gap = top - moves[best];
    for odds in &mut *moves {
        *odds = (*odds - top).max(-30.0).exp();
    }
    let total: f32 = moves.iter().sum();
    for odds in &mut *moves {
        *odds *= POLICY_SHARE / total;
    }
    moves[best] -= POLICY_SHARE;
    (gap + total.ln(), gap <= 0.0)
}

#[inline]
fn add(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

/// Sums in eight lanes, which a compiler may not do to floats unasked.
#[inline]
fn dot<const N: usize>(left: &[f32; N], right: &[f32]) -> f32 {
    let mut lanes = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right[..N].as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += left[lane] * right[lane];
        }
    }
    lanes.iter().sum()
}
