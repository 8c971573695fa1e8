//! Which of the linear model's weights a position uses.

use gomoku_engine::training::{
    Inputs, SquareInputs,
    layout::{BEARINGS, CODES, RECENT, Section, THREAT_SETS, THREATS},
};

/// The linear value's weights, and how many times each counts.
#[inline(always)]
pub fn value_terms(inputs: &Inputs) -> impl Iterator<Item = (usize, f32)> {
    let values = const { Section::LinearValue.range().start };
    let threats = const { Section::Threats.range().start };
    let counted = (0..2).flat_map(move |role| {
        inputs.counts[role]
            .iter()
            .map(move |&(code, count)| (values + coded(inputs, role, code), f32::from(count)))
    });
    counted.chain([(threats + inputs.buckets[0] * THREAT_SETS + inputs.threats, 1.0)])
}

/// The two weights of a move's linear policy.
#[inline(always)]
pub fn policy_terms(inputs: &Inputs, square: &SquareInputs) -> [usize; 2] {
    let start = const { Section::LinearPolicy.range().start };
    [start + coded(inputs, 0, square.codes[0]), start + coded(inputs, 1, square.codes[1])]
}

/// The weights that a regional network adds to those, for where the move lies from the last stones.
#[inline(always)]
pub fn recency_terms(square: &SquareInputs) -> [usize; RECENT] {
    let start = const { Section::Recency.range().start } + usize::from(square.threat);
    std::array::from_fn(|age| {
        start + (age * BEARINGS + usize::from(square.bearings[age])) * THREATS
    })
}

/// A code's place within a section that has a weight for the mover and one for the waiter.
#[inline(always)]
fn coded(inputs: &Inputs, role: usize, code: u16) -> usize {
    2 * (inputs.buckets[role] * CODES + usize::from(code)) + role
}
