//! The swap2 opening, which settles who plays which colour.

use std::fmt;

use crate::{
    Color, Seat,
    referee::{self, OpeningStep},
};

/// How the colours are settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Opening {
    /// Seat one plays black.
    #[default]
    Free,
    /// The opener places three stones. The other seat takes a colour, or places two more stones
    /// and leaves the choice to the opener.
    Swap2,
}

/// An answer to a swap2 position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    /// Play this colour.
    Take(Color),
    /// Place two more stones and let the other seat choose.
    TwoMore,
}

/// What the swap2 opening calls for next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Swap2 {
    /// A seat places stones, in alternating colours.
    Place {
        /// Who places them.
        seat: Seat,
        /// How many are still to come.
        stones_left: usize,
    },
    /// A seat makes a [`Choice`].
    Choose {
        /// Who chooses.
        seat: Seat,
        /// Whether [`Choice::TwoMore`] is allowed.
        two_more: bool,
    },
}

impl Swap2 {
    /// The seat that is to act.
    #[must_use]
    pub const fn seat(self) -> Seat {
        match self {
            Self::Place { seat, .. } | Self::Choose { seat, .. } => seat,
        }
    }

    pub(super) const fn of(step: OpeningStep) -> Self {
        match step {
            OpeningStep::Place { seat, stones_left, .. } => Self::Place { seat, stones_left },
            OpeningStep::Choose { seat, choices } => {
                Self::Choose { seat, two_more: matches!(choices, [.., referee::Choice::TwoMore]) }
            }
            _ => panic!("swap2 only places and chooses"),
        }
    }
}

impl fmt::Display for Swap2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place { seat, stones_left: 1 } => write!(f, "{seat} is to place 1 more stone"),
            Self::Place { seat, stones_left } => {
                write!(f, "{seat} is to place {stones_left} more stones")
            }
            Self::Choose { seat, two_more: true } => {
                write!(f, "{seat} is to choose black, white or two_more")
            }
            Self::Choose { seat, two_more: false } => {
                write!(f, "{seat} is to choose black or white")
            }
        }
    }
}
