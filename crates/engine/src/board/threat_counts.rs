use crate::pattern::Threat;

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
