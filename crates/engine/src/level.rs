use std::{fmt, time::Duration};

use crate::Strength;

const RATINGS: [u16; 8] = [400, 865, 1290, 1735, 2050, 2430, 2795, 3430];

/// How well the engine plays, from 1 to 8. The default is 3.
///
/// Level 1 only extends or blocks the longest line that it sees. Levels 2 to 7 search a fixed
/// number of positions, so they play alike on every machine. Level 8 thinks for about a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// The weakest level.
    pub const MIN: Self = Self(1);
    /// The strongest level.
    pub const MAX: Self = Self(8);

    /// The level with this number, if it is within 1 to 8.
    #[must_use]
    pub const fn new(number: u8) -> Option<Self> {
        if Self::MIN.0 <= number && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The level's number.
    #[must_use]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The level's Elo rating, from matches between the levels. It is not on any human scale.
    #[must_use]
    pub const fn rating(self) -> u16 {
        RATINGS[self.0 as usize - 1]
    }

    /// A generous estimate of how long one move takes, for callers that queue searches.
    #[must_use]
    pub fn effort(self) -> Duration {
        Strength::from(self).effort()
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
