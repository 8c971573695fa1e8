//! The regional network's second layer, in which squares see their neighbours. A group is a whole
//! line or a square region of the board. Its squares' channels are summed, mixed and clipped.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use std::{
    mem::{replace, take},
    ops::Range,
    sync::LazyLock,
};

use super::{
    features::REACH,
    layout::{GROUP_POOL, GROUPS, LINES, REGION_SIDE, WIDTH},
    model::{Channels, Regional},
};
use crate::{
    simd::{Simd, Vector},
    square::Square,
};

/// How many groups hold a square that is within reach of a stone: 44 lines and 9 regions.
const REACHED: usize = 53;
/// Where the lines lie among those, and the regions.
const KINDS: [Range<usize>; 2] = [0..44, 44..REACHED];

/// The groups that `square` is in: its line in each direction, and then its region.
#[inline(always)]
pub const fn groups_of(square: Square) -> [usize; 5] {
    groups_at(square.x(), square.y())
}

/// Past an edge the numbers wrap round, so that every square has as many groups around it.
#[inline(always)]
const fn groups_at(x: usize, y: usize) -> [usize; 5] {
    let region = y % 32 / REGION_SIDE * (32 / REGION_SIDE) + x % 32 / REGION_SIDE;
    [y % 32, 32 + x % 32, 64 + (x + 96 - y) % 64, 128 + (x + y) % 64, LINES + region]
}

/// By square: the groups that a stone there can change, in order.
static REACHED_GROUPS: LazyLock<Vec<[u8; REACHED]>> = LazyLock::new(|| {
    let reached = |stone: Square| {
        let mut is_reached = [false; GROUPS];
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            for steps in -REACH..=REACH {
                let moved = |from: usize, by: i32| (from as i32 + 64 + by * steps) as usize;
                for group in groups_at(moved(stone.x(), dx), moved(stone.y(), dy)) {
                    is_reached[group] = true;
                }
            }
        }
        let groups: Vec<_> =
            (0..=u8::MAX).filter(|&group| is_reached[usize::from(group)]).collect();
        groups.try_into().expect("a stone reaches as many groups from every square")
    };
    (0..Square::COUNT).map(Square::from_index).map(reached).collect()
});

#[derive(Clone, Copy, Default)]
struct State {
    /// Its empty squares' active channels, summed. A line adds its own features' embeddings.
    inputs: Channels,
    outputs: Channels,
}

/// What a stone overwrote.
struct Frame {
    stone: Square,
    /// For each group that it reaches.
    latest: [u16; REACHED],
    totals: [Vector; 2],
}

pub struct Groups {
    weights: &'static Regional,
    /// The state of an empty group, and then the [`REACHED`] new states that each frame made. The
    /// rest is spare room.
    states: Vec<State>,
    /// By group: which of `states` it is in.
    latest: [u16; GROUPS],
    /// By group: what the stone that is being placed adds to its inputs.
    pending: Box<[Channels; GROUPS]>,
    /// The outputs summed over the lines, and over the regions. They fit 16 bits without a sign.
    totals: [Vector; 2],
    frames: Vec<Frame>,
}

impl Groups {
    pub fn new(weights: &'static Regional) -> Self {
        let pending = vec![Channels::default(); GROUPS].try_into();
        Self {
            weights,
            states: vec![State::default()],
            latest: [0; GROUPS],
            pending: pending.expect("there is one for each group"),
            totals: [[0; WIDTH]; 2],
            frames: Vec::new(),
        }
    }

    pub const fn weights(&self) -> &'static Regional {
        self.weights
    }

    /// What the hidden layer is given of the lines, and of the regions.
    #[inline(always)]
    pub fn pooled(&self) -> [Vector; 2] {
        let mut pooled = self.totals;
        for total in pooled.as_flattened_mut() {
            *total = (total.cast_unsigned() / GROUP_POOL).cast_signed();
        }
        pooled
    }

    /// The outputs of the four lines through `square`, summed.
    #[inline(always)]
    pub fn lines_through(&self, simd: impl Simd, square: Square) -> Vector {
        let mut sums = [0; WIDTH];
        for &line in &groups_of(square)[..4] {
            sums = simd.add(&sums, &self.states[usize::from(self.latest[line])].outputs.0);
        }
        sums
    }

    /// Notes a `change` in the active channels of `square`.
    #[inline(always)]
    pub fn note_square(&mut self, simd: impl Simd, square: Square, change: &Vector) {
        let pending = &mut *self.pending;
        for group in groups_of(square) {
            pending[group].0 = simd.add(&pending[group].0, change);
        }
    }

    /// Notes a `change` in the embeddings along the line through a new `stone`.
    #[inline(always)]
    pub fn note_line(&mut self, simd: impl Simd, stone: Square, direction: usize, change: &Vector) {
        let Channels(pending) = &mut self.pending[groups_of(stone)[direction]];
        *pending = simd.add(pending, change);
    }

    /// Applies all that has been noted of a new `stone`.
    #[inline(always)]
    pub fn push(&mut self, simd: impl Simd, stone: Square) {
        let start = 1 + REACHED * self.frames.len();
        if self.states.len() < start + REACHED {
            self.states.resize(start + REACHED, State::default());
        }
        let (old_states, new_states) = self.states.split_at_mut(start);
        let new_states = &mut new_states[..REACHED];
        let (reached, pending) = (&REACHED_GROUPS[stone.index()], &mut *self.pending);
        let mut frame = Frame { stone, latest: [0; REACHED], totals: self.totals };
        for (kind, places) in KINDS.into_iter().enumerate() {
            let mut total = self.totals[kind];
            for place in places.clone() {
                let group = usize::from(reached[place]);
                frame.latest[place] = replace(&mut self.latest[group], (start + place) as u16);
                let old = &old_states[usize::from(frame.latest[place])];
                let inputs = simd.add(&old.inputs.0, &take(&mut pending[group]).0);
                total = simd.subtract(&total, &old.outputs.0);
                let folded = Channels(simd.fold(&inputs));
                new_states[place] = State { inputs: Channels(inputs), outputs: folded };
            }
            // In a loop of its own, mixing reads its inputs from memory with no shuffle, and a copy
            // of the weights stays in registers.
            let mixer = self.weights.mixers[kind];
            for State { outputs, .. } in &mut new_states[places] {
                outputs.0 = simd.mix(&mixer, &outputs.0);
                total = simd.add(&total, &outputs.0);
            }
            self.totals[kind] = total;
        }
        self.frames.push(frame);
    }

    /// Takes the last stone back.
    #[inline(always)]
    pub fn pop(&mut self) {
        let Some(frame) = self.frames.last() else { return };
        for (&group, &state) in REACHED_GROUPS[frame.stone.index()].iter().zip(&frame.latest) {
            self.latest[usize::from(group)] = state;
        }
        self.totals = frame.totals;
        self.frames.truncate(self.frames.len() - 1);
    }
}
