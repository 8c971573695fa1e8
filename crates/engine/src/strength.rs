//! A dial of strength that passes through the levels.

use std::{ops::RangeInclusive, time::Duration};

use crate::{Level, profile::Profile};

/// How well the engine plays: at a [`Level`], or at a rating on the scale of [`Level::rating`].
///
/// A rating searches a fixed number of positions, so it plays alike on every machine. At the rating
/// of a level it makes that level's moves.
///
/// ```
/// use gomoku_engine::{Level, Strength};
///
/// let strength = Strength::from_rating(1050).expect("it is on the dial");
/// assert_eq!((strength.rating(), strength.level().get()), (1050, 2));
/// assert_eq!(Strength::from(Level::MIN).rating(), 400);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Strength(Setting);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Setting {
    Level(Level),
    Rating(u16),
}

impl Strength {
    /// The lowest rating that may be asked for.
    pub const MIN_RATING: u16 = 100;
    /// The highest rating that may be asked for. Level 8 is stronger still.
    pub const MAX_RATING: u16 = 3000;
    const RATINGS: RangeInclusive<u16> = Self::MIN_RATING..=Self::MAX_RATING;

    /// The strength with this rating, if it is within 100 to 3000.
    #[must_use]
    pub fn from_rating(rating: u16) -> Option<Self> {
        Self::RATINGS.contains(&rating).then_some(Self(Setting::Rating(rating)))
    }

    /// The rating that was asked for, or `None` if a level was.
    #[must_use]
    pub const fn chosen_rating(self) -> Option<u16> {
        match self.0 {
            Setting::Level(_) => None,
            Setting::Rating(rating) => Some(rating),
        }
    }

    /// The rating that was asked for, or that of the level.
    #[must_use]
    pub const fn rating(self) -> u16 {
        match self.0 {
            Setting::Level(level) => level.rating(),
            Setting::Rating(rating) => rating,
        }
    }

    /// The level whose rating is nearest, or the lower of two that are equally near.
    #[must_use]
    pub fn level(self) -> Level {
        let distance = |level: &Level| level.rating().abs_diff(self.rating());
        Level::all().min_by_key(distance).unwrap_or_default()
    }

    /// A generous estimate of how long one move takes, for callers that queue searches.
    #[must_use]
    pub fn effort(self) -> Duration {
        self.profile().effort()
    }

    pub(crate) fn profile(self) -> Profile {
        match self.0 {
            Setting::Level(Level::MAX) => Profile::STRONGEST,
            _ => Profile::rated(self.rating()),
        }
    }
}

impl From<Level> for Strength {
    fn from(level: Level) -> Self {
        Self(Setting::Level(level))
    }
}

impl Default for Strength {
    fn default() -> Self {
        Level::default().into()
    }
}
