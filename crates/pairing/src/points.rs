use std::{fmt, ops::AddAssign};

/// A score or a tie-break. It is kept in quarters, so sums and comparisons are exact.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u32);

impl Points {
    /// For a loss.
    pub const ZERO: Self = Self(0);
    /// Half a point.
    pub const DRAW: Self = Self(2);
    /// One point.
    pub const WIN: Self = Self(4);

    /// This score, weighted by what was scored against its owner.
    pub(crate) const fn weighted_by(self, scored: Self) -> Self {
        Self(self.0 * scored.0 / Self::WIN.0)
    }

    /// How many draws lie between two scores.
    pub(crate) const fn gap(self, other: Self) -> u32 {
        self.0.abs_diff(other.0) / Self::DRAW.0
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> Self {
        Self::from(points.0) / Self::from(Points::WIN.0)
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
