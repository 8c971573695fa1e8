//! A dense layer with as many outputs as inputs.

use std::array::from_fn;

use pulp::Simd;

use super::vector::{add, combine, row, row_mut};

#[repr(C, align(64))]
pub struct Dense<const N: usize> {
    by_output: [[f32; N]; N],
    by_input: [[f32; N]; N],
    /// Where it lies among the model's weights.
    start: usize,
}

impl<const N: usize> Dense<N> {
    pub fn new(weights: &[f32], start: usize) -> Self {
        let by_output: [[f32; N]; N] = from_fn(|output| *row(weights, start + output * N));
        let by_input = from_fn(|input| by_output.map(|weights| weights[input]));
        Self { by_output, by_input, start }
    }

    #[inline(always)]
    pub fn forward(&self, simd: impl Simd, inputs: &[f32; N]) -> [f32; N] {
        combine(simd, inputs, &self.by_input)
    }

    /// Adds its weights' slopes to `gradient`, and gives those of its `inputs`.
    #[inline(always)]
    pub fn backward(
        &self,
        simd: impl Simd,
        inputs: &[f32; N],
        slopes: &[f32; N],
        gradient: &mut [f32],
    ) -> [f32; N] {
        let (gradient, inputs) = (&mut gradient[self.start..][..N * N], *inputs);
        for (output, &slope) in slopes.iter().enumerate() {
            add(simd, row_mut(gradient, output * N), slope, &inputs);
        }
        combine(simd, slopes, &self.by_output)
    }
}
