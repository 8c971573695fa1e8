//! The efficiently updatable network (NNUE): integer inference, kept up to date a stone at a time.

// Code is compiled for AVX2 only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use gomoku_rules::{Color, Size};

use super::{
    features::{FEATURE_TABLE, REACH},
    layout::{HALF, HIDDEN, ONE, POOL, WEIGHT_BITS, WIDTH, threshold},
    linear::LinearValue,
    model::{Bucket, Channels, Model},
};
use crate::{
    board::{Board, Lines, Placement},
    score::SCALE,
    simd::{Simd, Vector},
    square::Square,
};

/// The most features that one stone changes: those within reach, each way along four lines.
const MAX_CHANGES: usize = 8 * REACH as usize;

/// A stone that the channels take into account, and what it overwrote.
struct Frame {
    placement: Placement,
    sums: [i32; WIDTH],
    linear: LinearValue,
    journal_len: usize,
}

/// One square's feature in one direction, before a stone and after it.
#[derive(Clone, Copy, Default)]
struct Change {
    square: Square,
    old: u16,
    new: u16,
}

/// Every empty square's channels, and the linear value. They catch up with the board only when a
/// score is needed.
pub struct Accumulator {
    model: &'static Model,
    lines: Lines,
    /// By square: the four directions' embeddings, less the thresholds.
    squares: Box<[Channels; Square::COUNT]>,
    /// The active channels, summed over the empty squares.
    sums: [i32; WIDTH],
    pub(super) linear: LinearValue,
    frames: Vec<Frame>,
    /// What each of the frames changed, up to `journal_len`. The rest is spare room.
    journal: Vec<Change>,
    journal_len: usize,
}

impl Accumulator {
    pub fn new(model: &'static Model, size: Size) -> Self {
        let bare = Channels(std::array::from_fn(|channel| -threshold(channel)));
        let squares = vec![bare; Square::COUNT].try_into().expect("there is one for each square");
        Self {
            model,
            lines: Lines::new(size),
            squares,
            sums: [0; WIDTH],
            linear: LinearValue::default(),
            frames: Vec::new(),
            journal: Vec::new(),
            journal_len: 0,
        }
    }

    /// The hidden layer for the side to move.
    #[inline(always)]
    pub fn hidden(&mut self, simd: impl Simd, board: &Board, bucket: &Bucket) -> Vector {
        self.sync_with(simd, board);
        let mut pooled = [0; WIDTH];
        for (input, sum) in pooled.iter_mut().zip(self.sums) {
            *input = (sum >> POOL.ilog2()).min(i16::MAX.into()) as i16;
        }
        let sums = layer(simd, &self.model.hidden, &mover_first(pooled, board.turn()));
        let mut hidden = [0; HIDDEN];
        for unit in 0..HIDDEN {
            hidden[unit] =
                (sums[unit] + i32::from(bucket.hidden_bias[unit])).clamp(0, i16::MAX.into()) as i16;
        }
        hidden
    }

    /// The correction to the linear value, in score points.
    #[inline(always)]
    pub fn value(&self, simd: impl Simd, hidden: &Vector) -> i32 {
        let [sum, ..] = simd.dots(&[self.model.output; 4], hidden);
        (sum >> WEIGHT_BITS) * SCALE as i32 / i32::from(ONE)
    }

    /// What this position wants of a move, in the order of a square's channels.
    #[inline(always)]
    pub fn policy_query(&self, simd: impl Simd, hidden: &Vector, turn: Color) -> Vector {
        let sums = layer(simd, &self.model.policy, hidden);
        let mut policy = self.model.policy_bias;
        for channel in 0..WIDTH {
            policy[channel] = policy[channel].wrapping_add(sums[channel] as i16);
        }
        mover_first(policy, turn)
    }

    /// The corrections to four moves' linear policy, in score points.
    #[inline(always)]
    pub fn policy(&self, simd: impl Simd, query: &Vector, squares: [Square; 4]) -> [i32; 4] {
        let mut active = [[0; WIDTH]; 4];
        for place in 0..4 {
            active[place] = simd.activate(&self.squares[squares[place].index()].0);
        }
        let mut logits = simd.dots(&active, query);
        for logit in &mut logits {
            *logit = ((*logit >> ONE.ilog2()) * SCALE as i32) >> ONE.ilog2();
        }
        logits
    }

    #[inline(always)]
    fn sync_with(&mut self, simd: impl Simd, board: &Board) {
        while let Some(last) = self.frames.last()
            && board.placement(self.frames.len() - 1) != Some(last.placement)
        {
            self.pop(simd);
        }
        while let Some(placement) = board.placement(self.frames.len()) {
            self.push(simd, placement);
            self.linear = self.linear.with_stone(board, self.frames.len() - 1);
        }
    }

    #[inline(always)]
    fn push(&mut self, simd: impl Simd, placement: Placement) {
        let journal_len = self.journal_len;
        self.frames.push(Frame { placement, sums: self.sums, linear: self.linear, journal_len });
        self.list_changes(placement);
        self.lines.toggle(placement.square, placement.color);

        let embeddings = &self.model.embeddings[..];
        let squares = &mut *self.squares;
        // At most 33 squares change, each by at most the ceiling, which 16 bits can hold.
        let covered = simd.activate(&squares[placement.square.index()].0);
        let mut change = simd.exchange(&[0; WIDTH], &[0; WIDTH], &covered);
        for &Change { square, old, new } in &self.journal[journal_len..self.journal_len] {
            let Channels(channels) = &mut squares[square.index()];
            let before = simd.activate(channels);
            *channels = simd.exchange(
                channels,
                &embeddings[usize::from(new)].0,
                &embeddings[usize::from(old)].0,
            );
            change = simd.exchange(&change, &simd.activate(channels), &before);
        }
        for (sum, change) in self.sums.iter_mut().zip(change) {
            *sum = sum.wrapping_add(change.into());
        }
    }

    /// Adds to the journal what a stone does to the features of the empty squares on its lines.
    #[inline(always)]
    fn list_changes(&mut self, Placement { square, color, .. }: Placement) {
        let mut len = self.journal_len;
        if self.journal.len() < len + MAX_CHANGES {
            self.journal.resize(2 * (len + MAX_CHANGES), Change::default());
        }
        let features = &*FEATURE_TABLE;
        let journal = &mut self.journal[..];
        for direction in 0..4 {
            let ray = self.lines.ray(square, direction);
            for offset in ray.vacancies(REACH) {
                let window = ray.window(offset, REACH);
                journal[len] = Change {
                    square: square.step(direction, offset),
                    old: features.of(window),
                    new: features.of(window.with(-offset, REACH, color)),
                };
                len += 1;
            }
        }
        self.journal_len = len;
    }

    #[inline(always)]
    fn pop(&mut self, simd: impl Simd) {
        let Some(last) = self.frames.pop() else { return };
        let embeddings = &self.model.embeddings[..];
        let squares = &mut *self.squares;
        for &Change { square, old, new } in &self.journal[last.journal_len..self.journal_len] {
            let Channels(channels) = &mut squares[square.index()];
            *channels = simd.exchange(
                channels,
                &embeddings[usize::from(old)].0,
                &embeddings[usize::from(new)].0,
            );
        }
        self.journal_len = last.journal_len;
        self.sums = last.sums;
        self.linear = last.linear;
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
fn mover_first(mut channels: Vector, turn: Color) -> Vector {
    if turn == Color::White {
        let (black, white) = channels.split_at_mut(HALF);
        black.swap_with_slice(white);
    }
    channels
}
