//! The arithmetic for AVX-512, in which a vector takes one register.

use std::arch::x86_64::__m512i;

use pulp::{
    cast,
    x86::{V3, V4},
};

use super::{Matrix, Mixer, Simd, Vector};
use crate::eval::layout::{CEILING, GROUP_CEILING, HALF, MIXER_BITS, WIDTH};

impl Simd for V4 {
    #[inline(always)]
    fn add(self, left: &Vector, right: &Vector) -> Vector {
        cast(self.avx512bw._mm512_add_epi16(cast(*left), cast(*right)))
    }

    #[inline(always)]
    fn subtract(self, left: &Vector, right: &Vector) -> Vector {
        cast(self.avx512bw._mm512_sub_epi16(cast(*left), cast(*right)))
    }

    #[inline(always)]
    fn activate(self, channels: &Vector) -> Vector {
        clamp(self, cast(*channels), CEILING)
    }

    #[inline(always)]
    fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4] {
        let (avx, words) = (self.avx512f, self.avx512bw);
        let mut parts: [__m512i; 4] = cast(*rows);
        for part in &mut parts {
            *part = words._mm512_madd_epi16(*part, cast(*vector));
        }
        // Transposes while it adds, until each quarter holds a share of all four products.
        let [a, b, c, d] = parts;
        let front =
            avx._mm512_add_epi32(avx._mm512_unpacklo_epi32(a, b), avx._mm512_unpackhi_epi32(a, b));
        let back =
            avx._mm512_add_epi32(avx._mm512_unpacklo_epi32(c, d), avx._mm512_unpackhi_epi32(c, d));
        let [low, high] = cast(avx._mm512_add_epi32(
            avx._mm512_unpacklo_epi64(front, back),
            avx._mm512_unpackhi_epi64(front, back),
        ));
        let [low, high] = cast(self.avx2._mm256_add_epi32(low, high));
        cast(self.sse2._mm_add_epi32(low, high))
    }

    #[inline(always)]
    fn multiply(self, sums: [i32; HALF], matrix: &Matrix<HALF>, inputs: &Vector) -> [i32; HALF] {
        cast(product(self, cast(sums), matrix, cast(*inputs)))
    }

    #[inline(always)]
    fn fold(self, channels: &Vector) -> Vector {
        V3::fold(*self, channels)
    }

    #[inline(always)]
    fn mix(self, mixer: &Mixer, folded: &Vector) -> Vector {
        let avx = self.avx512f;
        let [sums, differences] = cast(*folded);
        let common = product(self, cast(mixer.bias), &mixer.common, sums);
        let contrast = product(self, cast([0; HALF]), &mixer.contrast, differences);
        let packed = self.avx512bw._mm512_packs_epi32(
            avx._mm512_srai_epi32::<MIXER_BITS>(avx._mm512_add_epi32(common, contrast)),
            avx._mm512_srai_epi32::<MIXER_BITS>(avx._mm512_sub_epi32(common, contrast)),
        );
        // Packing takes four outputs from each colour in turn.
        let order = cast([0_i64, 2, 4, 6, 1, 3, 5, 7]);
        clamp(self, avx._mm512_permutexvar_epi64(order, packed), GROUP_CEILING)
    }
}

#[inline(always)]
fn clamp(simd: V4, channels: __m512i, ceiling: i16) -> Vector {
    let words = simd.avx512bw;
    let raised = words._mm512_max_epi16(channels, cast([0_i16; WIDTH]));
    cast(words._mm512_min_epi16(raised, cast([ceiling; WIDTH])))
}

/// Each of `pairs` holds two inputs.
#[inline(always)]
fn product<const PAIRS: usize>(
    simd: V4,
    mut sums: __m512i,
    matrix: &Matrix<PAIRS>,
    pairs: [i32; PAIRS],
) -> __m512i {
    let avx = simd.avx512f;
    for (&row, &pair) in matrix.0.iter().zip(&pairs) {
        let products = simd.avx512bw._mm512_madd_epi16(cast(row), avx._mm512_set1_epi32(pair));
        sums = avx._mm512_add_epi32(sums, products);
    }
    sums
}
