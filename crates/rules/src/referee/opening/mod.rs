//! The opening rules, which even out a game that the first side would otherwise win.

mod progress;
mod proposal;
mod step;
mod table;
mod zone;

use std::{fmt, str::FromStr};

pub(super) use progress::Progress;
pub use proposal::Proposal;
pub use step::OpeningStep;
pub use zone::Zone;

use crate::{Position, Rule, Size, StartError};

/// How the first stones are placed and the colours are settled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
#[non_exhaustive]
pub enum Opening {
    /// Seat one plays black, and any stone may go anywhere.
    #[default]
    Free,
    /// The opener places three stones. The other seat takes a colour, or places two more stones
    /// and leaves the choice to the opener.
    Swap2,
    /// The opener places three stones, and the other seat takes a colour.
    Swap,
    /// Stone 1 is on the centre, and stone 3 at least three points from it.
    Pro,
    /// The opener places three stones at the centre, and the other seat takes a colour. White places
    /// stone 4, and selects stone 5 from two points that black proposes.
    Rif,
    /// As RIF, but the opener declares how many points black is to propose, from 1 to 12.
    Yamaguchi,
    /// As RIF, but white declares the number with stone 4, from 1 to 8, and then the other seat
    /// takes a colour.
    Soosyrv8,
    /// Five stones go in widening zones, and after each the other seat takes a colour. After stone 4
    /// black may propose ten points instead.
    Taraguchi10,
}

/// Text that names no [`Opening`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an opening; use free, swap2, swap, pro, rif, yamaguchi, soosyrv8 or taraguchi10"
)]
#[non_exhaustive]
pub struct ParseOpeningError(String);

impl Opening {
    /// Every opening.
    pub const ALL: &[Self] = &[
        Self::Free,
        Self::Swap2,
        Self::Swap,
        Self::Pro,
        Self::Rif,
        Self::Yamaguchi,
        Self::Soosyrv8,
        Self::Taraguchi10,
    ];

    /// The opening's name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Free => "free",
            Self::Swap2 => "swap2",
            Self::Swap => "swap",
            Self::Pro => "pro",
            Self::Rif => "rif",
            Self::Yamaguchi => "yamaguchi",
            Self::Soosyrv8 => "soosyrv8",
            Self::Taraguchi10 => "taraguchi10",
        }
    }

    /// Whether it is one of renju's, which are for that rule alone and begin with a
    /// [named](crate::OpeningName) start.
    #[must_use]
    pub const fn is_for_renju(self) -> bool {
        matches!(self, Self::Rif | Self::Yamaguchi | Self::Soosyrv8 | Self::Taraguchi10)
    }

    /// Whether a game from `position` can have this opening.
    ///
    /// # Errors
    /// [`StartError`] says why not.
    pub fn check(self, position: &Position) -> Result<(), StartError> {
        let is_renju = position.rule() == Rule::Renju;
        if self == Self::Free {
            Ok(())
        } else if self.is_for_renju() && !(is_renju && position.size() == Size::RENJU) {
            Err(StartError::OpeningNeedsRenju(self))
        } else if is_renju && !self.is_for_renju() {
            Err(StartError::OpeningNotForRenju(self))
        } else if position.stone_count() > 0 {
            Err(StartError::OpeningNeedsEmptyBoard(self))
        } else if self == Self::Pro && position.size() == Size::MIN {
            Err(StartError::TooSmallForPro)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case and surrounding spaces.
impl FromStr for Opening {
    type Err = ParseOpeningError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .iter()
            .copied()
            .find(|opening| opening.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseOpeningError(text.to_owned()))
    }
}
