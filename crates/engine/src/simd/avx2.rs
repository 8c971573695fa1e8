//! The arithmetic for AVX2, in which a vector takes two registers.

use std::arch::x86_64::__m256i;

use pulp::{cast, x86::V3};

use super::{Matrix, Mixer, Simd, Vector};
use crate::eval::layout::{CEILING, GROUP_CEILING, HALF, MIXER_BITS};

type Halves = [__m256i; 2];

impl Simd for V3 {
    #[inline(always)]
    fn add(self, left: &Vector, right: &Vector) -> Vector {
        let [left, right]: [Halves; 2] = cast([*left, *right]);
        let avx = self.avx2;
        cast([avx._mm256_add_epi16(left[0], right[0]), avx._mm256_add_epi16(left[1], right[1])])
    }

    #[inline(always)]
    fn subtract(self, left: &Vector, right: &Vector) -> Vector {
        let [left, right]: [Halves; 2] = cast([*left, *right]);
        let avx = self.avx2;
        cast([avx._mm256_sub_epi16(left[0], right[0]), avx._mm256_sub_epi16(left[1], right[1])])
    }

    #[inline(always)]
    fn activate(self, channels: &Vector) -> Vector {
        let [low, high]: Halves = cast(*channels);
        cast([clamp(self, low, CEILING), clamp(self, high, CEILING)])
    }

    #[inline(always)]
    fn dots(self, rows: &[Vector; 4], vector: &Vector) -> [i32; 4] {
        let avx = self.avx2;
        let front = avx._mm256_hadd_epi32(dot(self, &rows[0], vector), dot(self, &rows[1], vector));
        let back = avx._mm256_hadd_epi32(dot(self, &rows[2], vector), dot(self, &rows[3], vector));
        let [low, high] = cast(avx._mm256_hadd_epi32(front, back));
        cast(self.sse2._mm_add_epi32(low, high))
    }

    #[inline(always)]
    fn multiply(self, sums: [i32; HALF], matrix: &Matrix<HALF>, inputs: &Vector) -> [i32; HALF] {
        cast(product(self, cast(sums), matrix, cast(*inputs)))
    }

    #[inline(always)]
    fn fold(self, channels: &Vector) -> Vector {
        let [black, white]: Halves = cast(*channels);
        cast([self.avx2._mm256_adds_epi16(black, white), self.avx2._mm256_subs_epi16(black, white)])
    }

    #[inline(always)]
    fn mix(self, mixer: &Mixer, folded: &Vector) -> Vector {
        let avx = self.avx2;
        let [sums, differences] = cast(*folded);
        let [low, high] = product(self, cast(mixer.bias), &mixer.common, sums);
        let contrast = product(self, cast([0; HALF]), &mixer.contrast, differences);
        let black =
            [avx._mm256_add_epi32(low, contrast[0]), avx._mm256_add_epi32(high, contrast[1])];
        let white =
            [avx._mm256_sub_epi32(low, contrast[0]), avx._mm256_sub_epi32(high, contrast[1])];
        cast([outputs(self, black), outputs(self, white)])
    }
}

#[inline(always)]
fn clamp(simd: V3, channels: __m256i, ceiling: i16) -> __m256i {
    let avx = simd.avx2;
    avx._mm256_min_epi16(avx._mm256_max_epi16(channels, cast([0_i16; HALF])), cast([ceiling; HALF]))
}

/// A dot product in eight parts.
#[inline(always)]
fn dot(simd: V3, left: &Vector, right: &Vector) -> __m256i {
    let avx = simd.avx2;
    let [left, right]: [Halves; 2] = cast([*left, *right]);
    avx._mm256_add_epi32(
        avx._mm256_madd_epi16(left[0], right[0]),
        avx._mm256_madd_epi16(left[1], right[1]),
    )
}

/// Each of `pairs` holds two inputs.
#[inline(always)]
fn product<const PAIRS: usize>(
    simd: V3,
    mut sums: Halves,
    matrix: &Matrix<PAIRS>,
    pairs: [i32; PAIRS],
) -> Halves {
    let avx = simd.avx2;
    for (&row, &pair) in matrix.0.iter().zip(&pairs) {
        let [low, high]: Halves = cast(row);
        let pair = simd.avx._mm256_set1_epi32(pair);
        sums[0] = avx._mm256_add_epi32(sums[0], avx._mm256_madd_epi16(low, pair));
        sums[1] = avx._mm256_add_epi32(sums[1], avx._mm256_madd_epi16(high, pair));
    }
    sums
}

/// One colour's outputs of a mixer.
#[inline(always)]
fn outputs(simd: V3, [low, high]: Halves) -> __m256i {
    let avx = simd.avx2;
    let packed = avx._mm256_packs_epi32(
        avx._mm256_srai_epi32::<{ MIXER_BITS as i32 }>(low),
        avx._mm256_srai_epi32::<{ MIXER_BITS as i32 }>(high),
    );
    // Packing leaves the middle quarters swapped.
    clamp(simd, avx._mm256_permute4x64_epi64::<0b11_01_10_00>(packed), GROUP_CEILING)
}
