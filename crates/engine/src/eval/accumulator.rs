//! The first layer of the efficiently updatable network (NNUE), kept up to date a stone at a time.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use gomoku_rules::Size;

use super::{
    features::{FEATURE_TABLE, REACH},
    groups::Groups,
    layout::{POOL, WIDTH, threshold},
    linear::LinearValue,
    model::{Channels, Model},
};
use crate::{
    board::{Board, Lines, Placement},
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
    /// The next layer, if the network is regional.
    groups: Option<Groups>,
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
            groups: model.regional.as_ref().map(Groups::new),
            linear: LinearValue::default(),
            frames: Vec::new(),
            journal: Vec::new(),
            journal_len: 0,
        }
    }

    pub(super) const fn model(&self) -> &'static Model {
        self.model
    }

    pub(super) const fn groups(&self) -> Option<&Groups> {
        self.groups.as_ref()
    }

    /// The channels of an empty square, clipped.
    #[inline(always)]
    pub(super) fn active(&self, simd: impl Simd, square: Square) -> Vector {
        simd.activate(&self.squares[square.index()].0)
    }

    /// What the hidden layer is given of the squares.
    #[inline(always)]
    pub(super) fn pooled(&self) -> Vector {
        let mut pooled = [0; WIDTH];
        for (input, sum) in pooled.iter_mut().zip(self.sums) {
            *input = (sum >> POOL.ilog2()).min(i16::MAX.into()) as i16;
        }
        pooled
    }

    #[inline(always)]
    pub(super) fn sync_with(&mut self, simd: impl Simd, board: &Board) {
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
        let stone = placement.square;
        let ends = self.list_changes(placement);
        self.lines.toggle(stone, placement.color);

        // At most 33 squares change, each by at most the ceiling, which 16 bits can hold.
        let mut total = simd.subtract(&[0; WIDTH], &self.active(simd, stone));
        if let Some(groups) = &mut self.groups {
            groups.note_square(simd, stone, &total);
        }
        let embeddings = &self.model.embeddings[..];
        let squares = &mut *self.squares;
        for &Change { square, old, new } in &self.journal[journal_len..self.journal_len] {
            let Channels(channels) = &mut squares[square.index()];
            let before = simd.activate(channels);
            *channels = simd.exchange(
                channels,
                &embeddings[usize::from(new)].0,
                &embeddings[usize::from(old)].0,
            );
            let change = simd.subtract(&simd.activate(channels), &before);
            total = simd.add(&total, &change);
            if let Some(groups) = &mut self.groups {
                groups.note_square(simd, square, &change);
            }
        }
        for (sum, change) in self.sums.iter_mut().zip(total) {
            *sum = sum.wrapping_add(change.into());
        }

        let Some(groups) = &mut self.groups else { return };
        let embeddings = &groups.weights().line_embeddings[..];
        let mut start = journal_len;
        for (direction, end) in ends.into_iter().enumerate() {
            let covered = FEATURE_TABLE.of(self.lines.ray(stone, direction).window(0, REACH));
            let mut change = simd.subtract(&[0; WIDTH], &embeddings[usize::from(covered)].0);
            for &Change { old, new, .. } in &self.journal[start..end] {
                let (old, new) = (&embeddings[usize::from(old)], &embeddings[usize::from(new)]);
                change = simd.exchange(&change, &new.0, &old.0);
            }
            groups.note_line(simd, stone, direction, &change);
            start = end;
        }
        groups.push(simd, stone);
    }

    /// Adds to the journal what a stone does to the features of the empty squares on its lines.
    /// Gives where each direction's changes end.
    #[inline(always)]
    fn list_changes(&mut self, Placement { square, color, .. }: Placement) -> [usize; 4] {
        let mut len = self.journal_len;
        if self.journal.len() < len + MAX_CHANGES {
            self.journal.resize(2 * (len + MAX_CHANGES), Change::default());
        }
        let features = &*FEATURE_TABLE;
        let journal = &mut self.journal[..];
        let mut ends = [0; 4];
        for (direction, end) in ends.iter_mut().enumerate() {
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
            *end = len;
        }
        self.journal_len = len;
        ends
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
        if let Some(groups) = &mut self.groups {
            groups.pop();
        }
    }
}
