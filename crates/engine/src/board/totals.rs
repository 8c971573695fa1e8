//! Totals over the empty squares, kept by differences.

use gomoku_rules::Color;

use crate::{
    eval::Bucket,
    pattern::{Pattern, Threat},
};

/// How many squares have each threat from a three up, for one colour, in 16 bits each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct ThreatCounts(u128);

impl ThreatCounts {
    /// By threat: what one square adds.
    const UNITS: [u128; 16] = {
        let mut units = [0; 16];
        let mut threat = Threat::Three as usize;
        while threat <= Threat::Five as usize {
            units[threat] = 1 << (16 * (threat - Threat::Three as usize));
            threat += 1;
        }
        units
    };

    /// Notes that one square's threat has changed.
    pub const fn replace(&mut self, old: Threat, new: Threat) {
        self.0 = self.0 - Self::UNITS[old as usize] + Self::UNITS[new as usize];
    }

    /// How many squares have exactly `threat`, which is a three or more.
    pub const fn count(self, threat: Threat) -> u16 {
        self.at_least(threat) as u16
    }

    /// Whether any square has `threat` or more.
    pub const fn reaches(self, threat: Threat) -> bool {
        self.at_least(threat) != 0
    }

    const fn at_least(self, threat: Threat) -> u128 {
        self.0 >> (16 * (threat as usize - Threat::Three as usize))
    }
}

/// By the colour to move: the sum of the squares' linear weights.
///
/// Only what the stones change is counted, so that one set of weights fits every size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct LinearValue([i32; 2]);

impl LinearValue {
    /// Counts an empty square in this many `times`, given each colour's pattern on it.
    #[inline]
    pub fn add(&mut self, times: i32, [black, white]: [Pattern; 2], buckets: [&Bucket; 2]) {
        let black = buckets[0].pattern(black);
        let white = buckets[1].pattern(white);
        self.0[0] += times * (i32::from(black.mover) + i32::from(white.waiter));
        self.0[1] += times * (i32::from(white.mover) + i32::from(black.waiter));
    }

    pub const fn get(self, turn: Color) -> i32 {
        self.0[turn.index()]
    }
}
