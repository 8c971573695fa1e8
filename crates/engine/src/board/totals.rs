use gomoku_rules::Color;

use crate::{
    eval::Side,
    pattern::{Pattern, Threat},
};

/// By threat: its unit in [`Totals::threat_counts`].
const UNITS: [u128; 16] = {
    let (mut units, mut threat) = ([0; 16], Threat::Three as usize);
    while threat < Threat::COUNT {
        units[threat] = 1 << (16 * (threat - Threat::Three as usize));
        threat += 1;
    }
    units
};

/// Totals over the empty squares, kept by differences. It is small enough to live in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Totals {
    /// By colour: how many squares have each threat from a three up, in 16 bits each.
    threat_counts: [u128; 2],
    /// By the colour to move: the sum of the squares' weights.
    pub value: [i32; 2],
}

impl Totals {
    /// Counts an empty square in, given each colour's pattern on it.
    #[inline]
    pub fn add(&mut self, patterns: [Pattern; 2], sides: [&Side; 2]) {
        let (threat_counts, value) = contribution(patterns, sides);
        self.threat_counts =
            [self.threat_counts[0] + threat_counts[0], self.threat_counts[1] + threat_counts[1]];
        self.value = [self.value[0] + value[0], self.value[1] + value[1]];
    }

    #[inline]
    pub fn remove(&mut self, patterns: [Pattern; 2], sides: [&Side; 2]) {
        let (threat_counts, value) = contribution(patterns, sides);
        self.threat_counts =
            [self.threat_counts[0] - threat_counts[0], self.threat_counts[1] - threat_counts[1]];
        self.value = [self.value[0] - value[0], self.value[1] - value[1]];
    }

    /// How many squares have exactly `threat`, which is a three or more.
    pub const fn count(&self, color: Color, threat: Threat) -> u16 {
        self.at_least(color, threat) as u16
    }

    /// Whether any square has `threat` or more.
    pub const fn reaches(&self, color: Color, threat: Threat) -> bool {
        self.at_least(color, threat) != 0
    }

    const fn at_least(&self, color: Color, threat: Threat) -> u128 {
        self.threat_counts[color.index()] >> (16 * (threat as usize - Threat::Three as usize))
    }
}

#[inline]
fn contribution([black, white]: [Pattern; 2], sides: [&Side; 2]) -> ([u128; 2], [i32; 2]) {
    let (blacks, whites) = (sides[0].pattern(black), sides[1].pattern(white));
    let value = [
        i32::from(blacks.mover) + i32::from(whites.waiter),
        i32::from(whites.mover) + i32::from(blacks.waiter),
    ];
    ([UNITS[black.threat as usize], UNITS[white.threat as usize]], value)
}
