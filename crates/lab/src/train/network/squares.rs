//! The first layer: each square's channels, from the features of its four lines.

use std::sync::LazyLock;

use gomoku_engine::training::{
    SquareInputs,
    layout::{CEILING, FEATURES, HALF, ONE, Section, WIDTH, threshold},
    opposite_features,
};
use gomoku_rules::Color;
use pulp::Simd;

use super::vector::{add, clip, row, row_mut, unclip};

const TOP: f32 = CEILING as f32 / ONE as f32;
const START: usize = Section::Embeddings.range().start;

/// The mover's half and then the waiter's, aligned for vector instructions.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Channels(pub [f32; WIDTH]);

/// Finds the embeddings of black's features as the side to move sees them.
#[derive(Clone, Copy)]
pub struct View {
    /// By feature: the mover's row and the waiter's.
    rows: &'static [[u16; 2]],
}

impl View {
    pub fn of(turn: Color) -> Self {
        static ROWS: LazyLock<[Vec<[u16; 2]>; 2]> = LazyLock::new(|| {
            let pairs = || (0..FEATURES as u16).zip(opposite_features());
            [pairs().map(Into::into).collect(), pairs().map(|(a, b)| [b, a]).collect()]
        });
        Self { rows: &ROWS[turn.index()] }
    }

    /// Adds the embedding of `feature` to `sums`.
    #[inline(always)]
    pub fn embed(self, simd: impl Simd, sums: &mut [f32; WIDTH], table: &[f32], feature: u16) {
        let halves = sums.as_chunks_mut::<HALF>().0;
        for (half, index) in halves.iter_mut().zip(self.rows[usize::from(feature)]) {
            add(simd, half, 1.0, row(table, usize::from(index) * HALF));
        }
    }

    /// Adds `slopes` to those of the embedding of `feature`.
    #[inline(always)]
    pub fn credit(self, simd: impl Simd, slopes: &[f32; WIDTH], table: &mut [f32], feature: u16) {
        let halves = slopes.as_chunks::<HALF>().0;
        for (half, index) in halves.iter().zip(self.rows[usize::from(feature)]) {
            add(simd, row_mut(table, usize::from(index) * HALF), 1.0, half);
        }
    }
}

/// What each channel starts from, before it is clipped.
pub fn floor(threshold: fn(usize) -> i16) -> [f32; WIDTH] {
    std::array::from_fn(|channel| -f32::from(threshold(channel)) / f32::from(ONE))
}

/// Replaces `active` by the clipped channels of each of `squares`.
#[inline(always)]
pub fn forward(
    simd: impl Simd,
    weights: &[f32],
    view: View,
    squares: &[SquareInputs],
    active: &mut Vec<Channels>,
) {
    let floor = floor(threshold);
    active.resize(squares.len(), Channels::default());
    for (square, active) in squares.iter().zip(active) {
        let mut channels = floor;
        for feature in square.features {
            view.embed(simd, &mut channels, &weights[START..], feature);
        }
        active.0 = clip(simd, channels, TOP);
    }
}

/// Carries the `slopes` of one square's `active` channels back to its features' embeddings.
#[inline(always)]
pub fn backward(
    simd: impl Simd,
    view: View,
    square: &SquareInputs,
    active: &Channels,
    slopes: [f32; WIDTH],
    gradient: &mut [f32],
) {
    let slopes = unclip(simd, slopes, &active.0, TOP);
    for feature in square.features {
        view.credit(simd, &slopes, &mut gradient[START..], feature);
    }
}
