//! The regional network's second layer: the squares of each line and region, summed and mixed.

use gomoku_engine::training::{
    SquareInputs,
    layout::{
        GROUP_CEILING, GROUP_POOL, GROUPS, HALF, LINES, ONE, Section, WIDTH, group_threshold,
    },
};
use pulp::Simd;

use super::{
    dense::Dense,
    squares::{Channels, View, floor},
    vector::{add, clip, dot, row, row_mut, unclip},
};

const TOP: f32 = GROUP_CEILING as f32 / ONE as f32;
const EMBEDDINGS: usize = Section::LineEmbeddings.range().start;
const SHARE: f32 = 1.0 / GROUP_POOL as f32;

/// A layer for the sum of the two colours' halves, and one for their difference.
pub struct Mixer([Dense<HALF>; 2]);

impl Mixer {
    pub fn new(weights: &[f32], section: Section) -> Self {
        Self([0, HALF * HALF].map(|offset| Dense::new(weights, section.range().start + offset)))
    }

    #[inline(always)]
    fn forward(&self, simd: impl Simd, inputs: &[f32; WIDTH]) -> [f32; WIDTH] {
        let [sums, differences] = butterfly(simd, inputs);
        let [common, contrast] = &self.0;
        let outputs = join([common.forward(simd, &sums), contrast.forward(simd, &differences)]);
        join(butterfly(simd, &outputs))
    }

    #[inline(always)]
    fn backward(
        &self,
        simd: impl Simd,
        inputs: &[f32; WIDTH],
        slopes: &[f32; WIDTH],
        gradient: &mut [f32],
    ) -> [f32; WIDTH] {
        let (inputs, slopes) = (butterfly(simd, inputs), butterfly(simd, slopes));
        let common = self.0[0].backward(simd, &inputs[0], &slopes[0], gradient);
        let contrast = self.0[1].backward(simd, &inputs[1], &slopes[1], gradient);
        join(butterfly(simd, &join([common, contrast])))
    }
}

#[derive(Clone, Copy, Default)]
struct Group {
    inputs: Channels,
    outputs: Channels,
    /// The slopes of its outputs, and after the backward pass those of its inputs.
    slopes: Channels,
    is_used: bool,
}

/// What the forward pass leaves for the backward one.
pub struct Groups {
    groups: Box<[Group; GROUPS]>,
    /// The groups that hold a square near a stone. The outputs of all others are zero.
    used: Vec<usize>,
}

impl Default for Groups {
    fn default() -> Self {
        let groups = vec![Group::default(); GROUPS].try_into().ok();
        Self { groups: groups.expect("there is one for each group"), used: Vec::new() }
    }
}

impl Groups {
    /// Gives what the hidden layer sees of the lines, and of the regions.
    #[inline(always)]
    pub fn forward(
        &mut self,
        simd: impl Simd,
        weights: &[f32],
        mixers: &[Mixer; 2],
        view: View,
        squares: &[SquareInputs],
        active: &[Channels],
    ) -> [[f32; WIDTH]; 2] {
        let groups = &mut *self.groups;
        for &index in &self.used {
            groups[index] = Group::default();
        }
        for (square, &Channels(active)) in squares.iter().zip(active) {
            for (kind, &index) in square.groups.iter().enumerate() {
                let group = &mut groups[usize::from(index)];
                let mut terms = active;
                if let Some(&feature) = square.features.get(kind) {
                    view.embed(simd, &mut terms, &weights[EMBEDDINGS..], feature);
                }
                add(simd, &mut group.inputs.0, 1.0, &terms);
                group.is_used = true;
            }
        }
        self.used.clear();
        self.used.extend((0..GROUPS).filter(|&index| groups[index].is_used));

        let floor = floor(group_threshold);
        let mut pooled = [[0.0; WIDTH]; 2];
        for &index in &self.used {
            let group = &mut groups[index];
            let mut outputs = mixers[index / LINES].forward(simd, &group.inputs.0);
            add(simd, &mut outputs, 1.0, &floor);
            group.outputs.0 = clip(simd, outputs, TOP);
            add(simd, &mut pooled[index / LINES], SHARE, &group.outputs.0);
        }
        pooled
    }

    /// How well each line's outputs answer a `query`, by group.
    #[inline(always)]
    pub fn line_scores(&self, simd: impl Simd, query: &[f32; WIDTH]) -> [f32; GROUPS] {
        let mut scores = [0.0; GROUPS];
        for &index in self.used.iter().filter(|&&index| index < LINES) {
            scores[index] = dot(simd, query, &self.groups[index].outputs.0);
        }
        scores
    }

    /// Carries the `slopes` of those scores back to the lines' outputs, and gives those of `query`.
    #[inline(always)]
    pub fn line_scores_backward(
        &mut self,
        simd: impl Simd,
        query: &[f32; WIDTH],
        slopes: &[f32; GROUPS],
    ) -> [f32; WIDTH] {
        let mut d_query = [0.0; WIDTH];
        for &index in self.used.iter().filter(|&&index| index < LINES) {
            let group = &mut self.groups[index];
            add(simd, &mut d_query, slopes[index], &group.outputs.0);
            add(simd, &mut group.slopes.0, slopes[index], query);
        }
        d_query
    }

    /// Carries the outputs' slopes, with those of their sums, back to the groups' inputs.
    #[inline(always)]
    pub fn backward(
        &mut self,
        simd: impl Simd,
        mixers: &[Mixer; 2],
        d_pooled: &[[f32; WIDTH]; 2],
        gradient: &mut [f32],
    ) {
        for &index in &self.used {
            let group = &mut self.groups[index];
            add(simd, &mut group.slopes.0, SHARE, &d_pooled[index / LINES]);
            let slopes = unclip(simd, group.slopes.0, &group.outputs.0, TOP);
            group.slopes.0 =
                mixers[index / LINES].backward(simd, &group.inputs.0, &slopes, gradient);
        }
    }

    /// Carries the inputs' slopes on to one square's line embeddings, and to its channels' `slopes`.
    #[inline(always)]
    pub fn backward_to_square(
        &self,
        simd: impl Simd,
        view: View,
        square: &SquareInputs,
        slopes: &mut [f32; WIDTH],
        gradient: &mut [f32],
    ) {
        for (kind, &index) in square.groups.iter().enumerate() {
            let Channels(of_group) = self.groups[usize::from(index)].slopes;
            add(simd, slopes, 1.0, &of_group);
            if let Some(&feature) = square.features.get(kind) {
                view.credit(simd, &of_group, &mut gradient[EMBEDDINGS..], feature);
            }
        }
    }
}

/// The sum of the two halves, and their difference.
#[inline(always)]
fn butterfly(simd: impl Simd, channels: &[f32; WIDTH]) -> [[f32; HALF]; 2] {
    let (mut sums, mut differences) = (*row(channels, 0), *row(channels, 0));
    add(simd, &mut sums, 1.0, row(channels, HALF));
    add(simd, &mut differences, -1.0, row(channels, HALF));
    [sums, differences]
}

#[inline(always)]
fn join([first, second]: [[f32; HALF]; 2]) -> [f32; WIDTH] {
    let mut channels = [0.0; WIDTH];
    *row_mut(&mut channels, 0) = first;
    *row_mut(&mut channels, HALF) = second;
    channels
}
