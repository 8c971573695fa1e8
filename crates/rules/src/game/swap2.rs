//! The swap2 opening, which settles who plays which colour.

use std::fmt;

use super::{Game, Play, Seat};
use crate::Color;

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

    pub(super) const fn begin(opener: Seat) -> Self {
        Self::Place { seat: opener, stones_left: 3 }
    }

    pub(super) const fn allows(self, play: Play) -> bool {
        match (self, play) {
            (Self::Place { .. }, Play::Stone(_))
            | (Self::Choose { .. }, Play::Choice(Choice::Take(_))) => true,
            (Self::Choose { two_more, .. }, Play::Choice(Choice::TwoMore)) => two_more,
            _ => false,
        }
    }
}

impl Game {
    /// What the swap2 opening calls for, until the colours are settled.
    #[must_use]
    pub const fn swap2(&self) -> Option<Swap2> {
        self.swap2
    }

    /// Moves the opening on by a play that it allows and that the position already shows.
    pub(super) fn advance_opening(&mut self, step: Swap2, play: Play) {
        let seat = step.seat();
        self.swap2 = match (step, play) {
            (Swap2::Place { stones_left: 1, .. }, _) => {
                Some(Swap2::Choose { seat: !seat, two_more: self.position.moves().len() == 3 })
            }
            (Swap2::Place { stones_left, .. }, _) => {
                Some(Swap2::Place { seat, stones_left: stones_left - 1 })
            }
            (Swap2::Choose { .. }, Play::Choice(Choice::Take(color))) => {
                self.black = if color == Color::Black { seat } else { !seat };
                None
            }
            (Swap2::Choose { .. }, _) => Some(Swap2::Place { seat, stones_left: 2 }),
        };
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
