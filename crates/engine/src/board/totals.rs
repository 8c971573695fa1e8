use gomoku_rules::Color;

use crate::{
    eval::Bucket,
    pattern::{Pattern, Threat},
};

/// By threat: its unit in [`Totals::threat_counts`].
const UNITS: [u128; 16] = {
    let mut units = [0; 16];
    let mut threat = Threat::Three as usize;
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
    pub fn add(&mut self, patterns: [Pattern; 2], buckets: [&Bucket; 2]) {
        let square = Self::of_square(patterns, buckets);
        for color in 0..2 {
            self.threat_counts[color] += square.threat_counts[color];
            self.value[color] += square.value[color];
        }
    }

    #[inline]
    pub fn remove(&mut self, patterns: [Pattern; 2], buckets: [&Bucket; 2]) {
        let square = Self::of_square(patterns, buckets);
        for color in 0..2 {
            self.threat_counts[color] -= square.threat_counts[color];
            self.value[color] -= square.value[color];
        }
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

    #[inline]
    fn of_square([black, white]: [Pattern; 2], buckets: [&Bucket; 2]) -> Self {
        let black_weights = buckets[0].pattern(black);
        let white_weights = buckets[1].pattern(white);
        Self {
            threat_counts: [UNITS[black.threat as usize], UNITS[white.threat as usize]],
            value: [
                i32::from(black_weights.mover) + i32::from(white_weights.waiter),
                i32::from(white_weights.mover) + i32::from(black_weights.waiter),
            ],
        }
    }
}
