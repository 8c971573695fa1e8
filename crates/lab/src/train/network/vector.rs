//! Arithmetic on short arrays of floats, whose lengths are multiples of 16.

use pulp::Simd;

#[inline(always)]
pub fn row<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    numbers[start..].first_chunk().expect("a row lies within its section")
}

#[inline(always)]
pub fn row_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    numbers[start..].first_chunk_mut().expect("a row lies within its section")
}

/// Adds `factor` times `terms` to `sums`.
#[inline(always)]
pub fn add<S: Simd, const N: usize>(simd: S, sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    let factor = simd.splat_f32s(factor);
    for (sum, &term) in S::as_mut_simd_f32s(sums).0.iter_mut().zip(S::as_simd_f32s(terms).0) {
        *sum = simd.mul_add_e_f32s(factor, term, *sum);
    }
}

#[inline(always)]
pub fn dot<S: Simd, const N: usize>(simd: S, left: &[f32; N], right: &[f32; N]) -> f32 {
    let mut sums = simd.splat_f32s(0.0);
    for (&left, &right) in S::as_simd_f32s(left).0.iter().zip(S::as_simd_f32s(right).0) {
        sums = simd.mul_add_e_f32s(left, right, sums);
    }
    simd.reduce_sum_f32s(sums)
}

/// Clamps each of `units` between zero and `ceiling`.
#[inline(always)]
pub fn clip<S: Simd, const N: usize>(simd: S, mut units: [f32; N], ceiling: f32) -> [f32; N] {
    for unit in S::as_mut_simd_f32s(&mut units).0 {
        *unit = simd.min_f32s(simd.max_f32s(*unit, simd.splat_f32s(0.0)), simd.splat_f32s(ceiling));
    }
    units
}

/// Carries `slopes` back through [`clip`], which gave these `units`.
#[inline(always)]
pub fn unclip<S: Simd, const N: usize>(
    simd: S,
    mut slopes: [f32; N],
    units: &[f32; N],
    ceiling: f32,
) -> [f32; N] {
    let (zero, ceiling) = (simd.splat_f32s(0.0), simd.splat_f32s(ceiling));
    let lanes = S::as_mut_simd_f32s(&mut slopes).0.iter_mut().zip(S::as_simd_f32s(units).0);
    for (slope, &unit) in lanes {
        let is_free =
            simd.and_m32s(simd.less_than_f32s(zero, unit), simd.less_than_f32s(unit, ceiling));
        *slope = simd.select_f32s(is_free, *slope, zero);
    }
    slopes
}

/// The sum of `rows`, each times its one of `factors`.
#[inline(always)]
pub fn combine<const N: usize>(simd: impl Simd, factors: &[f32; N], rows: &[[f32; N]]) -> [f32; N] {
    // With two sums, neither waits for the other.
    let (mut even, mut odd) = ([0.0; N], [0.0; N]);
    for (factors, rows) in factors.as_chunks::<2>().0.iter().zip(rows[..N].as_chunks::<2>().0) {
        add(simd, &mut even, factors[0], &rows[0]);
        add(simd, &mut odd, factors[1], &rows[1]);
    }
    add(simd, &mut even, 1.0, &odd);
    even
}
