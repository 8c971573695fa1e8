use std::fmt;

use super::{Proposal, Zone};
use crate::{
    Seat,
    referee::{Choice, Play},
};

/// What the opening calls for next, and from whom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningStep {
    /// A [`Play::Stone`]. Stones alternate in colour, whoever places them.
    #[non_exhaustive]
    Place {
        /// Who places it.
        seat: Seat,
        /// How many stones the seat has yet to place in a row, this one included.
        stones_left: usize,
        /// Where this one may go.
        zone: Zone,
    },
    /// A [`Play::Choice`].
    #[non_exhaustive]
    Choose {
        /// Who chooses.
        seat: Seat,
        /// From what.
        choices: &'static [Choice],
    },
    /// A [`Play::Declare`].
    #[non_exhaustive]
    Declare {
        /// Who declares.
        seat: Seat,
        /// The least number allowed.
        min: usize,
        /// The greatest.
        max: usize,
    },
    /// A [`Play::Propose`]. For a count of 1, a [`Play::Stone`] does as well.
    #[non_exhaustive]
    Propose {
        /// Who proposes.
        seat: Seat,
        /// How many points.
        count: usize,
    },
    /// A [`Play::Select`].
    #[non_exhaustive]
    Select {
        /// Who selects.
        seat: Seat,
        /// From what.
        points: Proposal,
    },
}

impl OpeningStep {
    /// The seat that is to act.
    #[must_use]
    pub const fn seat(self) -> Seat {
        match self {
            Self::Place { seat, .. }
            | Self::Choose { seat, .. }
            | Self::Declare { seat, .. }
            | Self::Propose { seat, .. }
            | Self::Select { seat, .. } => seat,
        }
    }

    /// Whether `play` is the kind of thing that is called for.
    pub(super) fn is_answered_by(self, play: Play) -> bool {
        match (self, play) {
            (Self::Choose { choices, .. }, Play::Choice(choice)) => choices.contains(&choice),
            (Self::Place { .. } | Self::Propose { count: 1, .. }, Play::Stone(_))
            | (Self::Declare { .. }, Play::Declare(_))
            | (Self::Propose { .. }, Play::Propose(_))
            | (Self::Select { .. }, Play::Select(_)) => true,
            _ => false,
        }
    }
}

impl fmt::Display for OpeningStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is to ", self.seat())?;
        match *self {
            Self::Place { stones_left, zone, .. } => match (stones_left, zone) {
                (1, Zone::Anywhere) => write!(f, "place 1 more stone"),
                (1, _) => write!(f, "place 1 more stone, {zone}"),
                (_, Zone::Anywhere) => write!(f, "place {stones_left} more stones"),
                _ => write!(f, "place {stones_left} more stones, the next {zone}"),
            },
            Self::Choose { choices: [.., other], .. } if !matches!(other, Choice::Take(_)) => {
                write!(f, "choose black, white or {other}")
            }
            Self::Choose { .. } => write!(f, "choose black or white"),
            Self::Declare { min, max, .. } => {
                write!(f, "declare how many points black proposes, from {min} to {max}")
            }
            Self::Propose { count: 1, .. } => write!(f, "propose 1 point"),
            Self::Propose { count, .. } => write!(f, "propose {count} points"),
            Self::Select { points, .. } => write!(f, "select one of {points}"),
        }
    }
}
