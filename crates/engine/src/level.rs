use std::{fmt, time::Duration};

use crate::Limits;

/// How well the engine plays, from 1 to 8. The default is 3.
///
/// Level 1 only extends or blocks the longest line that it sees. Levels 2 to 7 search a fixed
/// number of positions, so they play alike on every machine. Level 8 thinks for about a second.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// How a level searches.
pub(crate) struct Profile {
    pub limits: Limits,
    /// The most that it may overrate a move by, in score points.
    pub noise: i32,
    /// The share of its moves on which it does not look ahead, and plays as level 1 does.
    pub beginner_rate: f32,
}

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

    /// A generous estimate of how long one move takes, for callers that queue searches.
    #[must_use]
    pub fn effort(self) -> Duration {
        let limits = self.profile().map(|profile| profile.limits).unwrap_or_default();
        let searching = Duration::from_micros(3 * limits.nodes.unwrap_or(0));
        limits.time.unwrap_or(Duration::from_millis(1) + searching)
    }

    /// Level 1 has none, as it does not search.
    pub(crate) fn profile(self) -> Option<Profile> {
        let limits = Limits::default();
        let searching = |limits, noise| Profile { limits, noise, beginner_rate: 0.0 };
        Some(match self.0 {
            1 => return None,
            2 => Profile { limits: limits.depth(1).nodes(300), noise: 300, beginner_rate: 0.6 },
            3 => Profile { limits: limits.depth(1).nodes(300), noise: 240, beginner_rate: 0.1 },
            4 => searching(limits.depth(3).nodes(800), 120),
            5 => searching(limits.nodes(1_200), 50),
            6 => searching(limits.nodes(7_000), 24),
            7 => searching(limits.nodes(50_000), 12),
            _ => searching(limits.time(Duration::from_millis(900)), 6),
        })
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
