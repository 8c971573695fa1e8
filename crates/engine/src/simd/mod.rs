//! The network's arithmetic, and the choice of instructions for it at run time. Being on integers,
//! it gives the same results on every processor.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
#[cfg(test)]
mod tests;

pub use portable::Portable;

use crate::eval::layout::{HALF, WIDTH};

pub type Vector = [i16; WIDTH];

/// A dense layer with [`HALF`] outputs. For each pair of inputs, it has each output's two weights.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Matrix<const PAIRS: usize>([Vector; PAIRS]);

impl<const PAIRS: usize> Matrix<PAIRS> {
    /// From weights that are listed by output and then by input.
    pub fn new(weights: &[i16]) -> Self {
        let weight = |pair: usize, lane: usize| weights[2 * (lane / 2 * PAIRS + pair) + lane % 2];
        Self(std::array::from_fn(|pair| std::array::from_fn(|lane| weight(pair, lane))))
    }
}

/// A dense layer that treats the two colours' halves alike, which takes half the work of any other.
/// Black's outputs are the sum of the two products, and white's are their difference.
#[derive(Clone, Copy)]
pub struct Mixer {
    /// For black's half plus white's.
    pub common: Matrix<{ HALF / 2 }>,
    /// For black's half minus white's.
    pub contrast: Matrix<{ HALF / 2 }>,
    /// Added to each colour's outputs, before the fraction is dropped.
    pub bias: [i32; HALF],
}

/// Sums wrap.
pub trait Simd: Copy {
    /// `left + right`
    fn add(self, left: &Vector, right: &Vector) -> Vector;
    /// `left - right`
    fn subtract(self, left: &Vector, right: &Vector) -> Vector;
    /// Clamps each channel between zero and the ceiling.
    fn activate(self, channels: &Vector) -> Vector;
    /// The dot product of each of `rows` with `vector`.
    fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4];
    /// `sums` plus the product of `matrix` and `inputs`.
    fn multiply(self, sums: [i32; HALF], matrix: &Matrix<HALF>, inputs: &Vector) -> [i32; HALF];
    /// The sum of the two halves and then their difference, both saturating.
    fn fold(self, channels: &Vector) -> Vector;
    /// The outputs of `mixer` for `folded` inputs, clamped between zero and a group's ceiling.
    fn mix(self, mixer: &Mixer, folded: &Vector) -> Vector;

    /// `base + plus - minus`
    #[inline(always)]
    fn exchange(self, base: &Vector, plus: &Vector, minus: &Vector) -> Vector {
        self.add(base, &self.subtract(plus, minus))
    }
}

/// Evaluates `$body` with `$simd` bound to the best [`Simd`] that this processor has.
macro_rules! dispatch {
    (|$simd:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            $crate::simd::dispatch!(pulp::x86::V4, |$simd| $body);
            $crate::simd::dispatch!(pulp::x86::V3, |$simd| $body);
        }
        let $simd = $crate::simd::Portable;
        $body
    }};
    ($level:ty, |$simd:ident| $body:expr) => {
        if let Some($simd) = <$level>::try_new() {
            return $simd.vectorize($crate::simd::once(
                #[inline(always)]
                || $body,
            ));
        }
    };
}
pub(crate) use dispatch;

/// Makes a closure `FnOnce` and no more. Any other is called through a shim, which is not inlined.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub const fn once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}
