use fastrand::Rng;

use super::*;

/// What each operation makes of random numbers, from small ones to those that overflow.
fn results(simd: impl Simd) -> Vec<Vec<i32>> {
    let mut rng = Rng::with_seed(1);
    let mut results = Vec::new();
    for bound in [100, 1_000, 10_000, i16::MAX].repeat(10) {
        let rows: [Vector; HALF] =
            [[0; WIDTH]; HALF].map(|row| row.map(|_| rng.i16(!bound..=bound)));
        let [a, b, c, d, .., inputs] = rows;
        let weights = rows.as_flattened();
        let sums = [0; HALF].map(|_| rng.i32(-100_000..100_000));
        let (common, contrast) = (Matrix::new(weights), Matrix::new(&weights[HALF * HALF..]));
        let mixed = simd.mix(&Mixer { common, contrast, bias: sums }, &a);
        for vector in [simd.exchange(&a, &b, &c), simd.activate(&a), simd.fold(&a), mixed] {
            results.push(vector.map(i32::from).to_vec());
        }
        results.push(simd.dots(&[a, b, c, d], &inputs).to_vec());
        results.push(simd.multiply(sums, &Matrix::new(weights), &inputs).to_vec());
    }
    results
}

#[cfg(target_arch = "x86_64")]
#[test]
fn each_instruction_set_of_this_processor_gives_the_portable_results() {
    let found = [pulp::x86::V3::try_new().map(results), pulp::x86::V4::try_new().map(results)];
    for found in found.into_iter().flatten() {
        assert_eq!(found, results(Portable));
    }
}

#[test]
fn a_matrix_is_read_by_output_and_then_by_input() {
    let mut weights = [0; HALF * WIDTH];
    weights[3 * WIDTH + 5] = 7;
    let inputs = std::array::from_fn(|input| input as i16);
    let mut expected = [1; HALF];
    expected[3] += 7 * 5;
    assert_eq!(Portable.multiply([1; HALF], &Matrix::new(&weights), &inputs), expected);
}
