//! The model in floating point, with the loss that it is trained on.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

mod dense;
mod groups;
mod linear;
mod pass;
mod squares;
mod uncertainty;
pub mod vector;

use aligned_vec::{AVec, ConstAlign};
use dense::Dense;
use gomoku_engine::training::layout::{Architecture, HIDDEN, Section};
use groups::Mixer;
pub use pass::Activations;
use pulp::{Arch, Simd, WithSimd};

use super::{samples::Sample, sigmoid};

/// The weight of the policy's loss beside the value's.
pub const POLICY_SHARE: f32 = 0.25;

/// A number for each weight, in the order of the file. No embedding straddles two cache lines.
pub type Weights = AVec<f32, ConstAlign<64>>;

/// What the model made of one position.
pub struct Outcome {
    /// The value, in log-odds.
    #[cfg_attr(not(test), expect(dead_code, reason = "tests compare it with integer inference"))]
    pub value: f32,
    /// How far off that is expected to be, if the network is regional.
    #[cfg_attr(not(test), expect(dead_code, reason = "tests compare it with integer inference"))]
    pub uncertainty: Option<f32>,
    pub value_loss: f32,
    pub uncertainty_loss: f32,
    pub policy_loss: f32,
    /// Whether the policy's first move was the searched one.
    pub agrees: bool,
}

/// The dense layers that only a regional network has. Each pair is for the lines and the regions.
struct Regional {
    mixers: [Mixer; 2],
    hidden: [Dense<HIDDEN>; 2],
    deep: Dense<HIDDEN>,
    line_policy: Dense<HIDDEN>,
}

/// A model's weights, with its dense layers arranged for both passes.
pub struct Network {
    pub weights: Weights,
    hidden: Dense<HIDDEN>,
    policy: Dense<HIDDEN>,
    regional: Option<Regional>,
}

impl Network {
    pub fn new(architecture: Architecture, weights: Weights) -> Self {
        let dense = |section: Section| Dense::new(&weights, section.range().start);
        let mixer = |section| Mixer::new(&weights, section);
        let regional = (architecture == Architecture::Regional).then(|| Regional {
            mixers: [Section::LineMixer, Section::RegionMixer].map(mixer),
            hidden: [Section::LineHidden, Section::RegionHidden].map(dense),
            deep: dense(Section::Deep),
            line_policy: dense(Section::LinePolicy),
        });
        Self { hidden: dense(Section::Hidden), policy: dense(Section::Policy), regional, weights }
    }

    /// Scores `sample`, and adds the slope of its loss to `gradient` if there is one.
    pub fn run(
        &self,
        activations: &mut Activations,
        sample: &Sample,
        gradient: Option<&mut [f32]>,
    ) -> Outcome {
        Arch::new().dispatch(Run { network: self, activations, sample, gradient })
    }
}

pub fn zeros(len: usize) -> Weights {
    aligned_vec::avec![[64]| 0.0; len]
}

struct Run<'a> {
    network: &'a Network,
    activations: &'a mut Activations,
    sample: &'a Sample,
    gradient: Option<&'a mut [f32]>,
}

impl WithSimd for Run<'_> {
    type Output = Outcome;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Outcome {
        let Self { network, activations, sample, gradient } = self;
        let value = activations.value(simd, network, &sample.inputs);
        let chance = sigmoid(value).clamp(1e-6, 1.0 - 1e-6);
        let value_loss = -sample.value * chance.ln() - (1.0 - sample.value) * (1.0 - chance).ln();
        let (policy_loss, agrees) = if let Some(best) = sample.best {
            activations.policy(simd, network, &sample.inputs);
            softmax_slopes(&mut activations.moves, best)
        } else {
            activations.moves.clear();
            (0.0, false)
        };
        let uncertainty = if network.regional.is_some() {
            Some(uncertainty::forward(simd, &network.weights, activations.layers()))
        } else {
            None
        };
        let miss = uncertainty.map(|expected| expected - uncertainty::error(value, sample.value));
        if let Some(gradient) = gradient {
            if let Some(miss) = miss {
                uncertainty::backward(simd, activations.layers(), miss, gradient);
            }
            let d_value = sample.value_weight * (chance - sample.value);
            activations.backward(simd, network, &sample.inputs, d_value, gradient);
        }
        let uncertainty_loss = miss.map_or(0.0, |miss| miss * miss / 2.0);
        Outcome { value, uncertainty, value_loss, uncertainty_loss, policy_loss, agrees }
    }
}

/// Replaces log-odds by the slopes of their loss. Gives that loss, and whether `best` led.
#[inline(always)]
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
