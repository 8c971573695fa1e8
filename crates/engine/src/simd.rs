//! The choice of instructions at run time, and the network's arithmetic for any processor and for
//! AVX2. Being on integers, the two agree exactly.

// Code is compiled for AVX2 only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use crate::eval::layout::{CEILING, WIDTH};

pub type Vector = [i16; WIDTH];

/// Sums wrap.
pub trait Simd: Copy {
    /// `base + plus - minus`
    fn exchange(self, base: &Vector, plus: &Vector, minus: &Vector) -> Vector;
    /// Clamps each channel between zero and the ceiling.
    fn activate(self, channels: &Vector) -> Vector;
    /// The dot product of each of `rows` with `vector`.
    fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4];
}

/// Evaluates `$body` with `$simd` bound to the best [`Simd`] that this processor has.
macro_rules! dispatch {
    (|$simd:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some($simd) = pulp::x86::V3::try_new() {
            return $simd.vectorize(
                #[inline(always)]
                || $body,
            );
        }
        let $simd = $crate::simd::Portable;
        $body
    }};
}
pub(crate) use dispatch;

#[derive(Clone, Copy)]
pub struct Portable;

impl Simd for Portable {
    #[inline(always)]
    fn exchange(self, base: &Vector, plus: &Vector, minus: &Vector) -> Vector {
        std::array::from_fn(|at| base[at].wrapping_add(plus[at]).wrapping_sub(minus[at]))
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
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use pulp::{cast, x86::V3};

    use super::{CEILING, Simd, Vector};

    type Halves = [__m256i; 2];

    impl Simd for V3 {
        #[inline(always)]
        fn exchange(self, base: &Vector, plus: &Vector, minus: &Vector) -> Vector {
            let [base, plus, minus]: [Halves; 3] = cast([*base, *plus, *minus]);
            let avx = self.avx2;
            cast([
                avx._mm256_sub_epi16(avx._mm256_add_epi16(base[0], plus[0]), minus[0]),
                avx._mm256_sub_epi16(avx._mm256_add_epi16(base[1], plus[1]), minus[1]),
            ])
        }

        #[inline(always)]
        fn activate(self, channels: &Vector) -> Vector {
            let [low, high]: Halves = cast(*channels);
            let avx = self.avx2;
            let floor = cast([0_i16; 16]);
            let ceiling = cast([CEILING; 16]);
            cast([
                avx._mm256_min_epi16(avx._mm256_max_epi16(low, floor), ceiling),
                avx._mm256_min_epi16(avx._mm256_max_epi16(high, floor), ceiling),
            ])
        }

        #[inline(always)]
        fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4] {
            let avx = self.avx2;
            let front = avx._mm256_hadd_epi32(
                products(self, &rows[0], vector),
                products(self, &rows[1], vector),
            );
            let back = avx._mm256_hadd_epi32(
                products(self, &rows[2], vector),
                products(self, &rows[3], vector),
            );
            let [low, high] = cast(avx._mm256_hadd_epi32(front, back));
            cast(self.sse2._mm_add_epi32(low, high))
        }
    }

    /// A dot product in eight parts.
    #[inline(always)]
    fn products(simd: V3, left: &Vector, right: &Vector) -> __m256i {
        let avx = simd.avx2;
        let [left, right]: [Halves; 2] = cast([*left, *right]);
        avx._mm256_add_epi32(
            avx._mm256_madd_epi16(left[0], right[0]),
            avx._mm256_madd_epi16(left[1], right[1]),
        )
    }
}
