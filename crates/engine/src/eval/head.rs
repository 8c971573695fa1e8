//! The network's dense layers, which turn the accumulator's sums into a value and a policy.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use gomoku_rules::Color;

use super::{
    Accumulator, Evaluation,
    layout::{HALF, ONE, WEIGHT_BITS, WIDTH},
    model::{Bucket, Dense},
};
use crate::{
    score::SCALE,
    simd::{Simd, Vector},
    square::Square,
};

/// A dense layer's outputs in two halves, with [`WEIGHT_BITS`] after the point.
type Sums = [[i32; HALF]; 2];

/// The hidden layer of one position.
pub struct Head<'a, S> {
    simd: S,
    accumulator: &'a Accumulator,
    turn: Color,
    hidden: Vector,
}

/// What a position wants of a move, with black's half first.
pub struct Query {
    /// Of its square's channels.
    square: Vector,
    /// Of its four lines, if the network is regional.
    lines: Vector,
}

impl<'a, S: Simd> Head<'a, S> {
    /// For the side to move, which has this `bucket`, and these `threats` on the board.
    #[inline(always)]
    pub fn new(
        simd: S,
        accumulator: &'a Accumulator,
        turn: Color,
        bucket: &Bucket,
        threats: usize,
    ) -> Self {
        let mut bias = bucket.hidden_bias;
        let pooled = mover_first(accumulator.pooled(), turn);
        let mut sums = apply(simd, [[0; HALF]; 2], &accumulator.model().hidden, &pooled);
        if let Some(groups) = accumulator.groups() {
            for (pooled, layer) in groups.pooled().into_iter().zip(&groups.weights().hidden) {
                sums = apply(simd, sums, layer, &mover_first(pooled, turn));
            }
            bias = simd.add(&bias, &groups.weights().threat_biases[threats].0);
        }
        Self { simd, accumulator, turn, hidden: rectify(&sums, &bias) }
    }

    /// The correction to the linear value, and the uncertainty of their sum.
    #[inline(always)]
    pub fn value(&self) -> Evaluation {
        let simd = self.simd;
        let points = |sum: i32| (sum >> WEIGHT_BITS) * SCALE as i32 / i32::from(ONE);
        let output = self.accumulator.model().output;
        let Some(groups) = self.accumulator.groups() else {
            let [sum, ..] = simd.dots(&[output; 4], &self.hidden);
            return Evaluation { score: points(sum), uncertainty: Evaluation::USUAL_UNCERTAINTY };
        };
        let weights = groups.weights();
        let deep = rectify(&self.layer(&weights.deep), &weights.deep_bias);
        let [of_hidden, of_deep] = weights.uncertainty;
        let first = simd.dots(&[output, of_hidden, output, output], &self.hidden);
        let second = simd.dots(&[weights.deep_output, of_deep, of_deep, of_deep], &deep);
        let bias = i32::from(weights.uncertainty_bias) * i32::from(ONE);
        Evaluation {
            score: points(first[0].wrapping_add(second[0])),
            uncertainty: points(first[1].wrapping_add(second[1]).wrapping_add(bias)),
        }
    }

    #[inline(always)]
    pub fn query(&self) -> Query {
        let model = self.accumulator.model();
        let square = self.wanted(&model.policy, &model.policy_bias);
        let lines = match &model.regional {
            Some(weights) => self.wanted(&weights.line_policy, &weights.line_policy_bias),
            None => [0; WIDTH],
        };
        Query { square, lines }
    }

    /// The corrections to four moves' linear policy, in score points.
    #[inline(always)]
    pub fn policy(&self, query: &Query, squares: [Square; 4]) -> [i32; 4] {
        let simd = self.simd;
        let mut rows = [[0; WIDTH]; 4];
        for place in 0..4 {
            rows[place] = self.accumulator.active(simd, squares[place]);
        }
        let mut logits = simd.dots(&rows, &query.square);
        if let Some(groups) = self.accumulator.groups() {
            for place in 0..4 {
                rows[place] = groups.lines_through(simd, squares[place]);
            }
            let of_lines = simd.dots(&rows, &query.lines);
            for place in 0..4 {
                logits[place] = logits[place].wrapping_add(of_lines[place]);
            }
        }
        for logit in &mut logits {
            *logit = ((*logit >> ONE.ilog2()) * SCALE as i32) >> ONE.ilog2();
        }
        logits
    }

    /// One part of a [`Query`].
    #[inline(always)]
    fn wanted(&self, layer: &Dense, bias: &Vector) -> Vector {
        let sums = self.layer(layer);
        let mut wanted = *bias;
        for (channel, sum) in wanted.iter_mut().zip(sums.as_flattened()) {
            *channel = channel.wrapping_add((sum >> WEIGHT_BITS) as i16);
        }
        mover_first(wanted, self.turn)
    }

    #[inline(always)]
    fn layer(&self, layer: &Dense) -> Sums {
        apply(self.simd, [[0; HALF]; 2], layer, &self.hidden)
    }
}

#[inline(always)]
fn apply(simd: impl Simd, [low, high]: Sums, layer: &Dense, inputs: &Vector) -> Sums {
    [simd.multiply(low, &layer[0], inputs), simd.multiply(high, &layer[1], inputs)]
}

#[inline(always)]
fn rectify(sums: &Sums, bias: &Vector) -> Vector {
    let mut units = *bias;
    for (unit, sum) in units.iter_mut().zip(sums.as_flattened()) {
        *unit = ((sum >> WEIGHT_BITS) + i32::from(*unit)).clamp(0, i16::MAX.into()) as i16;
    }
    units
}

/// Swaps the halves when white is to move, which turns colour order into mover order and back.
#[inline(always)]
fn mover_first(mut channels: Vector, turn: Color) -> Vector {
    if turn == Color::White {
        let (black, white) = channels.split_at_mut(HALF);
        black.swap_with_slice(white);
    }
    channels
}
