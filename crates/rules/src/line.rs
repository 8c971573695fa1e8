//! Lines of points as bitboards, and the unbroken runs of stones on them.

use std::ops::RangeInclusive;

use crate::Point;

/// One of the four ways a line can lie.
#[derive(Clone, Copy)]
pub(crate) enum Direction {
    Across,
    Up,
    Rising,
    Falling,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Across, Self::Up, Self::Rising, Self::Falling];

    /// The point that is `steps` ahead, or behind if that is negative.
    pub fn step(self, from: Point, steps: i8) -> Option<Point> {
        let (rows, cols) = match self {
            Self::Across => (0, 1),
            Self::Up => (1, 0),
            Self::Rising => (1, 1),
            Self::Falling => (-1, 1),
        };
        from.offset(rows * steps, cols * steps)
    }
}

/// Some of the points on a line, each known by its steps from one point, the origin.
#[derive(Clone, Copy, Default)]
pub(crate) struct Line(u64);

impl Line {
    /// The origin's bit. No line reaches this far to either side of it.
    const ORIGIN: i8 = 32;

    /// The points that are set in `bits`, as seen from the one at bit `origin`.
    pub fn new(bits: u32, origin: u8) -> Self {
        Self(u64::from(bits) << Self::ORIGIN >> origin)
    }

    pub const fn has(self, steps: i8) -> bool {
        self.0 >> (Self::ORIGIN + steps) & 1 == 1
    }

    pub const fn with(self, steps: i8) -> Self {
        Self(self.0 | 1 << (Self::ORIGIN + steps))
    }

    /// A bit for each point within `reach` of the origin, from the farthest behind.
    #[expect(clippy::cast_possible_truncation, reason = "the high bits are masked off")]
    pub const fn window(self, reach: i8) -> usize {
        (self.0 >> (Self::ORIGIN - reach)) as usize & ((1 << (2 * reach + 1)) - 1)
    }

    /// The unbroken run through the origin, which counts as part of it.
    #[expect(clippy::cast_possible_truncation, reason = "a run is shorter than 64")]
    pub const fn run(self) -> Run {
        let behind = (self.0 << (64 - Self::ORIGIN)).leading_ones() as i8;
        let ahead = (self.0 >> (Self::ORIGIN + 1)).trailing_ones() as i8;
        Run { first: -behind, last: ahead }
    }
}

/// Stones in a row, by their steps from the origin of their [`Line`].
#[derive(Clone, Copy)]
pub(crate) struct Run {
    first: i8,
    last: i8,
}

impl Run {
    pub const fn len(self) -> i8 {
        self.last - self.first + 1
    }

    /// The places just past the run, behind and then ahead. They may be off the board.
    pub const fn ends(self) -> [i8; 2] {
        [self.first - 1, self.last + 1]
    }

    pub const fn steps(self) -> RangeInclusive<i8> {
        self.first..=self.last
    }
}
