use std::fmt;

use crate::{Point, Size};

/// Where a stone of the opening may go, by its distance from the [centre](Size::centre) in a king's
/// steps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// The whole board.
    Anywhere,
    /// The square within this many points of the centre.
    Within(u8),
    /// All but that square.
    Outside(u8),
}

impl Zone {
    /// Whether `point` is in this zone of a board of `size`.
    #[must_use]
    pub fn contains(self, size: Size, point: Point) -> bool {
        let distance = size.centre().distance(point);
        size.contains(point)
            && match self {
                Self::Anywhere => true,
                Self::Within(radius) => distance <= radius,
                Self::Outside(radius) => distance > radius,
            }
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Anywhere => write!(f, "anywhere"),
            Self::Within(0) => write!(f, "on the centre"),
            Self::Within(1) => write!(f, "beside the centre"),
            Self::Within(radius) => write!(f, "within {radius} points of the centre"),
            Self::Outside(radius) => write!(f, "more than {radius} points from the centre"),
        }
    }
}
