//! Integer inference, kept up to date a stone at a time.

// Code is compiled for AVX2 only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use gomoku_rules::{Color, Size};

use super::{
    layout::{HALF, HIDDEN, ONE, POOL, WEIGHT_BITS, WIDTH, threshold},
    model::{Features, Model, Side},
    simd::{Simd, Vector},
    views::{REACH, VIEW_TABLE},
};
use crate::{
    board::{Board, Lines, Placement},
    score::SCALE,
    square::Square,
};

/// A stone that the features take into account, and what it overwrote.
struct Applied {
    placement: Placement,
    sums: [i32; WIDTH],
    journal_len: usize,
}

/// Every empty square's features. They catch up with the board only when a score is needed.
pub struct Network {
    model: &'static Model,
    lines: Lines,
    /// By square: the four directions' rows, less the thresholds.
    squares: Box<[Features; Square::COUNT]>,
    /// The active features, summed over the empty squares.
    sums: [i32; WIDTH],
    applied: Vec<Applied>,
    journal: Vec<(Square, u16, u16)>,
}

impl Network {
    pub fn new(model: &'static Model, size: Size) -> Self {
        let bare = Features(std::array::from_fn(|feature| -threshold(feature)));
        let squares = vec![bare; Square::COUNT].try_into().expect("there is one for each square");
        let (applied, journal) = (Vec::new(), Vec::new());
        Self { model, lines: Lines::new(size), squares, sums: [0; WIDTH], applied, journal }
    }

    /// The hidden layer for the side to move.
    #[inline(always)]
    pub fn hidden(&mut self, simd: impl Simd, board: &Board, side: &Side) -> Vector {
        self.sync_with(simd, board);
        let mut pooled = [0; WIDTH];
        for (input, sum) in pooled.iter_mut().zip(self.sums) {
            *input = (sum >> POOL.ilog2()).min(i16::MAX.into()) as i16;
        }
        let sums = layer(simd, &self.model.hidden, &mover_first(pooled, board.turn()));
        let mut hidden = [0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] =
                (sums[unit] + i32::from(side.hidden_bias[unit])).clamp(0, i16::MAX.into()) as i16;
        }
        hidden
    }

    /// The correction to the linear value, in score points.
    #[inline(always)]
    pub fn value(&self, simd: impl Simd, hidden: &Vector) -> i32 {
        let [sum, ..] = simd.dots(&[self.model.output; 4], hidden);
        (sum >> WEIGHT_BITS) * SCALE as i32 / i32::from(ONE)
    }

    /// What this position wants of a move, in the order of a square's features.
    #[inline(always)]
    pub fn policy(&self, simd: impl Simd, hidden: &Vector, turn: Color) -> Vector {
        let sums = layer(simd, &self.model.policy, hidden);
        let mut policy = self.model.policy_bias;
        for feature in 0..WIDTH {
            policy[feature] = policy[feature].wrapping_add(sums[feature] as i16);
        }
        mover_first(policy, turn)
    }

    /// The corrections to four moves' linear promises, in score points.
    #[inline(always)]
    pub fn promises(&self, simd: impl Simd, policy: &Vector, squares: [Square; 4]) -> [i32; 4] {
        let mut rows = [[0; WIDTH]; 4];
        for place in 0..4 {
            rows[place] = simd.activate(&self.squares[squares[place].index()].0);
        }
        let mut promises = simd.dots(&rows, policy);
        for promise in &mut promises {
            *promise = ((*promise >> ONE.ilog2()) * SCALE as i32) >> ONE.ilog2();
        }
        promises
    }

    #[inline(always)]
    fn sync_with(&mut self, simd: impl Simd, board: &Board) {
        while let Some(last) = self.applied.last()
            && board.placement(self.applied.len() - 1) != Some(last.placement)
        {
            self.take_back(simd);
        }
        while let Some(placement) = board.placement(self.applied.len()) {
            self.apply(simd, placement);
        }
    }

    #[inline(always)]
    fn apply(&mut self, simd: impl Simd, placement: Placement) {
        let Placement { square, color, .. } = placement;
        let journal_len = self.journal.len();
        self.applied.push(Applied { placement, sums: self.sums, journal_len });
        let (views, rows) = (&*VIEW_TABLE, &self.model.rows);
        // At most 33 squares change, each by at most the ceiling, which 16 bits can hold.
        let mut change = simd.exchange(
            &[0; WIDTH],
            &[0; WIDTH],
            &simd.activate(&self.squares[square.index()].0),
        );
        for direction in 0..4 {
            let ray = self.lines.ray(square, direction);
            for offset in ray.vacancies(REACH) {
                let window = ray.window(offset, REACH);
                let (old, new) = (views.of(window), views.of(window.with(-offset, REACH, color)));
                let neighbour = square.step(direction, offset);
                self.journal.push((neighbour, old, new));
                let Features(features) = &mut self.squares[neighbour.index()];
                let before = simd.activate(features);
                *features =
                    simd.exchange(features, &rows[usize::from(new)].0, &rows[usize::from(old)].0);
                change = simd.exchange(&change, &simd.activate(features), &before);
            }
        }
        for (sum, change) in self.sums.iter_mut().zip(change) {
            *sum = sum.wrapping_add(change.into());
        }
        self.lines.toggle(square, color);
    }

    #[inline(always)]
    fn take_back(&mut self, simd: impl Simd) {
        let Some(last) = self.applied.pop() else { return };
        let rows = &self.model.rows;
        for &(square, old, new) in &self.journal[last.journal_len..] {
            let Features(features) = &mut self.squares[square.index()];
            *features =
                simd.exchange(features, &rows[usize::from(old)].0, &rows[usize::from(new)].0);
        }
        self.journal.truncate(last.journal_len);
        self.sums = last.sums;
        self.lines.toggle(last.placement.square, last.placement.color);
    }
}

#[inline(always)]
fn layer(simd: impl Simd, weights: &[Vector; WIDTH], inputs: &Vector) -> [i32; WIDTH] {
    let mut sums = [0; WIDTH];
    for (sums, rows) in sums.as_chunks_mut().0.iter_mut().zip(weights.as_chunks().0) {
        *sums = simd.dots(rows, inputs);
    }
    for sum in &mut sums {
        *sum >>= WEIGHT_BITS;
    }
    sums
}

/// Swaps the halves when white is to move, which turns colour order into mover order and back.
#[inline(always)]
fn mover_first(mut features: Vector, turn: Color) -> Vector {
    if turn == Color::White {
        let (black, white) = features.split_at_mut(HALF);
        black.swap_with_slice(white);
    }
    features
}
