//! The arithmetic for any processor, which defines what the others must give.

use std::array::from_fn;

use super::{Matrix, Mixer, Simd, Vector};
use crate::eval::layout::{CEILING, GROUP_CEILING, HALF, MIXER_BITS};

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn add(self, left: &Vector, right: &Vector) -> Vector {
        from_fn(|at| left[at].wrapping_add(right[at]))
    }

    #[inline(always)]
    fn subtract(self, left: &Vector, right: &Vector) -> Vector {
        from_fn(|at| left[at].wrapping_sub(right[at]))
    }

    #[inline(always)]
    fn activate(self, channels: &Vector) -> Vector {
        channels.map(|channel| channel.clamp(0, CEILING))
    }

    #[inline(always)]
    fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4] {
        rows.each_ref().map(|row| {
            let products = row.iter().zip(vector).map(|(&a, &b)| i32::from(a) * i32::from(b));
            products.fold(0, i32::wrapping_add)
        })
    }

    #[inline]
    fn multiply(self, sums: [i32; HALF], matrix: &Matrix<HALF>, inputs: &Vector) -> [i32; HALF] {
        product(sums, matrix, inputs)
    }

    #[inline]
    fn fold(self, channels: &Vector) -> Vector {
        let mut folded = [0; _];
        for at in 0..HALF {
            folded[at] = channels[at].saturating_add(channels[HALF + at]);
            folded[HALF + at] = channels[at].saturating_sub(channels[HALF + at]);
        }
        folded
    }

    #[inline]
    fn mix(self, mixer: &Mixer, folded: &Vector) -> Vector {
        let (sums, differences) = folded.split_at(HALF);
        let common = product(mixer.bias, &mixer.common, sums);
        let contrast = product([0; HALF], &mixer.contrast, differences);
        let output = |sum: i32| (sum >> MIXER_BITS).clamp(0, GROUP_CEILING.into()) as i16;
        let mut outputs = [0; _];
        for at in 0..HALF {
            outputs[at] = output(common[at].wrapping_add(contrast[at]));
            outputs[HALF + at] = output(common[at].wrapping_sub(contrast[at]));
        }
        outputs
    }
}

#[inline(always)]
fn product<const PAIRS: usize>(
    mut sums: [i32; HALF],
    matrix: &Matrix<PAIRS>,
    inputs: &[i16],
) -> [i32; HALF] {
    for (row, &[first, second]) in matrix.0.iter().zip(inputs.as_chunks().0) {
        for (sum, &[of_first, of_second]) in sums.iter_mut().zip(row.as_chunks().0) {
            *sum = sum
                .wrapping_add(i32::from(first) * i32::from(of_first))
                .wrapping_add(i32::from(second) * i32::from(of_second));
        }
    }
    sums
}
