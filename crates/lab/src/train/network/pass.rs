//! One position forward through the model, and its gradient back.
//!
//! Each `d_` name is the loss's slope with respect to that quantity.

use gomoku_engine::training::{
    Inputs,
    layout::{GROUPS, HIDDEN, POOL, Section, WIDTH},
};
use pulp::Simd;

use super::{
    Network,
    groups::Groups,
    linear::{policy_terms, recency_terms, value_terms},
    squares::{self, Channels, View},
    vector::{add, clip, dot, row, row_mut, unclip},
};

const HIDDEN_BIAS: usize = Section::HiddenBias.range().start;
const OUTPUT: usize = Section::Output.range().start;
const POLICY_BIAS: usize = Section::PolicyBias.range().start;
const DEEP_BIAS: usize = Section::DeepBias.range().start;
const DEEP_OUTPUT: usize = Section::DeepOutput.range().start;
const LINE_POLICY_BIAS: usize = Section::LinePolicyBias.range().start;
const THREAT_BIAS: usize = Section::ThreatBias.range().start;
const SHARE: f32 = 1.0 / POOL as f32;

/// What the forward pass leaves for the backward one.
#[derive(Default)]
pub struct Activations {
    /// By square.
    active: Vec<Channels>,
    groups: Groups,
    pooled: [f32; WIDTH],
    pooled_groups: [[f32; WIDTH]; 2],
    hidden: [f32; HIDDEN],
    deep: [f32; HIDDEN],
    query: [f32; WIDTH],
    line_query: [f32; WIDTH],
    /// By move: its log-odds, which the caller replaces by their slopes.
    pub moves: Vec<f32>,
}

impl Activations {
    /// Gives the value in log-odds.
    #[inline(always)]
    pub(super) fn value(&mut self, simd: impl Simd, network: &Network, inputs: &Inputs) -> f32 {
        let (weights, view) = (&network.weights[..], View::of(inputs.turn));
        squares::forward(simd, weights, view, &inputs.squares, &mut self.active);
        let mut pooled = [0.0; WIDTH];
        for channels in &self.active {
            add(simd, &mut pooled, SHARE, &channels.0);
        }
        self.pooled = pooled;

        let mut sums = network.hidden.forward(simd, &pooled);
        add(simd, &mut sums, 1.0, row(weights, HIDDEN_BIAS + inputs.buckets[0] * HIDDEN));
        if let Some(layers) = &network.regional {
            add(simd, &mut sums, 1.0, row(weights, THREAT_BIAS + inputs.threats * HIDDEN));
            let (mixers, squares) = (&layers.mixers, &inputs.squares);
            self.pooled_groups =
                self.groups.forward(simd, weights, mixers, view, squares, &self.active);
            for (layer, pooled) in layers.hidden.iter().zip(&self.pooled_groups) {
                add(simd, &mut sums, 1.0, &layer.forward(simd, pooled));
            }
        }
        self.hidden = clip(simd, sums, f32::MAX);

        let mut value = dot(simd, &self.hidden, row(weights, OUTPUT));
        if let Some(layers) = &network.regional {
            let mut sums = layers.deep.forward(simd, &self.hidden);
            add(simd, &mut sums, 1.0, row(weights, DEEP_BIAS));
            self.deep = clip(simd, sums, f32::MAX);
            value += dot(simd, &self.deep, row(weights, DEEP_OUTPUT));
        }
        value + value_terms(inputs).map(|(at, times)| times * weights[at]).sum::<f32>()
    }

    /// The units of both hidden layers, for the position that was last valued.
    pub(super) const fn layers(&self) -> [&[f32; HIDDEN]; 2] {
        [&self.hidden, &self.deep]
    }

    /// Scores the moves of the position that was last valued.
    #[inline(always)]
    pub(super) fn policy(&mut self, simd: impl Simd, network: &Network, inputs: &Inputs) {
        let weights = &network.weights[..];
        let mut query = network.policy.forward(simd, &self.hidden);
        add(simd, &mut query, 1.0, row(weights, POLICY_BIAS));
        self.query = query;
        let mut line_scores = [0.0; GROUPS];
        if let Some(layers) = &network.regional {
            self.line_query = layers.line_policy.forward(simd, &self.hidden);
            add(simd, &mut self.line_query, 1.0, row(weights, LINE_POLICY_BIAS));
            line_scores = self.groups.line_scores(simd, &self.line_query);
        }
        self.moves.resize(inputs.moves, 0.0);
        for ((odds, square), channels) in
            self.moves.iter_mut().zip(&inputs.squares).zip(&self.active)
        {
            let [attack, defence] = policy_terms(inputs, square);
            *odds = weights[attack] + weights[defence] + dot(simd, &query, &channels.0);
            if network.regional.is_some() {
                *odds += recency_terms(square).map(|at| weights[at]).iter().sum::<f32>();
                for &line in &square.groups[..4] {
                    *odds += line_scores[usize::from(line)];
                }
            }
        }
    }

    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        simd: impl Simd,
        network: &Network,
        inputs: &Inputs,
        d_value: f32,
        gradient: &mut [f32],
    ) {
        let mut d_hidden = self.value_backward(simd, network, inputs, d_value, gradient);
        add(simd, &mut d_hidden, 1.0, &self.policy_backward(simd, network, inputs, gradient));
        let d_sums = unclip(simd, d_hidden, &self.hidden, f32::MAX);
        add(simd, row_mut(gradient, HIDDEN_BIAS + inputs.buckets[0] * HIDDEN), 1.0, &d_sums);

        if let Some(layers) = &network.regional {
            add(simd, row_mut(gradient, THREAT_BIAS + inputs.threats * HIDDEN), 1.0, &d_sums);
            let d_pooled = [
                layers.hidden[0].backward(simd, &self.pooled_groups[0], &d_sums, gradient),
                layers.hidden[1].backward(simd, &self.pooled_groups[1], &d_sums, gradient),
            ];
            self.groups.backward(simd, &layers.mixers, &d_pooled, gradient);
        }
        let mut d_any = [0.0; WIDTH];
        let d_pooled = network.hidden.backward(simd, &self.pooled, &d_sums, gradient);
        add(simd, &mut d_any, SHARE, &d_pooled);
        let view = View::of(inputs.turn);
        for (index, (square, active)) in inputs.squares.iter().zip(&self.active).enumerate() {
            let mut slopes = d_any;
            add(simd, &mut slopes, self.moves.get(index).copied().unwrap_or(0.0), &self.query);
            if network.regional.is_some() {
                self.groups.backward_to_square(simd, view, square, &mut slopes, gradient);
            }
            squares::backward(simd, view, square, active, slopes, gradient);
        }
    }

    /// Gives the value's part of the hidden layer's slopes.
    #[inline(always)]
    fn value_backward(
        &self,
        simd: impl Simd,
        network: &Network,
        inputs: &Inputs,
        d_value: f32,
        gradient: &mut [f32],
    ) -> [f32; HIDDEN] {
        value_terms(inputs).for_each(|(at, times)| gradient[at] += d_value * times);
        let mut d_hidden = [0.0; HIDDEN];
        if let Some(layers) = &network.regional {
            add(simd, row_mut(gradient, DEEP_OUTPUT), d_value, &self.deep);
            let mut d_deep = [0.0; HIDDEN];
            add(simd, &mut d_deep, d_value, row(&network.weights, DEEP_OUTPUT));
            let d_sums = unclip(simd, d_deep, &self.deep, f32::MAX);
            add(simd, row_mut(gradient, DEEP_BIAS), 1.0, &d_sums);
            d_hidden = layers.deep.backward(simd, &self.hidden, &d_sums, gradient);
        }
        add(simd, row_mut(gradient, OUTPUT), d_value, &self.hidden);
        add(simd, &mut d_hidden, d_value, row(&network.weights, OUTPUT));
        d_hidden
    }

    /// Gives the policy's part of the hidden layer's slopes.
    #[inline(always)]
    fn policy_backward(
        &mut self,
        simd: impl Simd,
        network: &Network,
        inputs: &Inputs,
        gradient: &mut [f32],
    ) -> [f32; HIDDEN] {
        let mut d_query = [0.0; WIDTH];
        let mut d_line_scores = [0.0; GROUPS];
        for ((square, channels), &slope) in inputs.squares.iter().zip(&self.active).zip(&self.moves)
        {
            for at in policy_terms(inputs, square) {
                gradient[at] += slope;
            }
            if network.regional.is_some() {
                for at in recency_terms(square) {
                    gradient[at] += slope;
                }
                for &line in &square.groups[..4] {
                    d_line_scores[usize::from(line)] += slope;
                }
            }
            add(simd, &mut d_query, slope, &channels.0);
        }
        add(simd, row_mut(gradient, POLICY_BIAS), 1.0, &d_query);
        let mut d_hidden = network.policy.backward(simd, &self.hidden, &d_query, gradient);
        if let Some(layers) = &network.regional {
            let d_query = self.groups.line_scores_backward(simd, &self.line_query, &d_line_scores);
            add(simd, row_mut(gradient, LINE_POLICY_BIAS), 1.0, &d_query);
            let slopes = layers.line_policy.backward(simd, &self.hidden, &d_query, gradient);
            add(simd, &mut d_hidden, 1.0, &slopes);
        }
        d_hidden
    }
}
