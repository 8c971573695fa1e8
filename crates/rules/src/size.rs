use std::fmt;

use crate::Point;

/// The side length of a board, from 5 to 26. The default is 15.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

/// A side length outside 5 to 26.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("size {0} is out of range; sizes run from {min} to {max}", min = Size::MIN, max = Size::MAX)]
pub struct SizeError(u8);

impl Size {
    /// The smallest board that holds a five.
    pub const MIN: Self = Self(5);
    /// The largest board whose columns each have a letter.
    pub const MAX: Self = Self(26);
    /// The board that renju's openings are defined on.
    pub(crate) const RENJU: Self = Self(15);

    /// A board of `side` by `side` points.
    ///
    /// # Errors
    /// If `side` is outside 5 to 26.
    pub const fn new(side: u8) -> Result<Self, SizeError> {
        if Self::MIN.0 <= side && side <= Self::MAX.0 {
            Ok(Self(side))
        } else {
            Err(SizeError(side))
        }
    }

    /// The side length.
    #[must_use]
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The number of points.
    #[must_use]
    pub const fn area(self) -> usize {
        self.0 as usize * self.0 as usize
    }

    /// The middle point, or on an even side the lower left of the four middle ones.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the middle of a board is on it")]
    pub const fn centre(self) -> Point {
        let middle = self.0.div_ceil(2);
        Point::new(middle, middle).expect("the middle of a board is on it")
    }

    /// Whether `point` is on a board of this size.
    #[must_use]
    pub const fn contains(self, point: Point) -> bool {
        point.row() <= self.0 && point.col() <= self.0
    }

    /// Every point, row by row from `a1`.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (1..=self.0).flat_map(move |row| (1..=self.0).filter_map(move |col| Point::new(row, col)))
    }
}

impl Default for Size {
    fn default() -> Self {
        Self(15)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
