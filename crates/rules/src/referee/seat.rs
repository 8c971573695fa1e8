use std::{fmt, ops::Not};

/// A player's place in a game. `!seat` is the other one.
///
/// Seat one begins with black. A seat stays with its holder when an opening changes the colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Begins with black.
    One,
    /// Begins with white.
    Two,
}

impl Seat {
    /// Both seats, in order.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// 0 or 1, to index per-seat arrays.
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 or 2, as players count.
    #[must_use]
    pub const fn number(self) -> u8 {
        self as u8 + 1
    }
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seat {}", self.number())
    }
}
