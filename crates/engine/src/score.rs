//! The scale on which positions are valued.

/// Above every score.
pub(crate) const INFINITY: i32 = 31_000;
/// The score of a five on the board. A five `n` plies away is worth `WIN - n`.
pub(crate) const WIN: i32 = 30_000;
/// The largest score that is an estimate and not a forced result.
pub(crate) const MAX_ESTIMATE: i32 = 6_000;
/// Score points per unit of log-odds.
pub(crate) const SCALE: f32 = 200.0;
/// The height of the curve from a searched score to log-odds, which is fitted to the results of
/// self-play games. Small leads win more often than they say, and large ones less.
const CALIBRATION_HEIGHT: f32 = 1.3;
/// The score at which that curve bends.
const CALIBRATION_KNEE: f32 = 300.0;

/// The score of making five `plies` from the root.
pub(crate) const fn win_in(plies: i32) -> i32 {
    WIN - plies
}

/// The score of the other side's making five `plies` from the root.
pub(crate) const fn loss_in(plies: i32) -> i32 {
    plies - WIN
}

pub(crate) const fn is_win(score: i32) -> bool {
    score > MAX_ESTIMATE
}

pub(crate) const fn is_loss(score: i32) -> bool {
    score < -MAX_ESTIMATE
}

pub(crate) const fn is_decisive(score: i32) -> bool {
    is_win(score) || is_loss(score)
}

/// How good a position is for the side to move. Greater is better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Score(pub(crate) i32);

impl Score {
    /// A loss at a distance that is not known, and so counts as further than any that is.
    pub(crate) const LOST: Self = Self(loss_in(1_000));

    /// The score with this many [`points`](Self::points).
    #[must_use]
    pub fn from_points(points: i32) -> Self {
        Self(points.clamp(-WIN, WIN))
    }

    /// The score as a number: about 200 points to a unit of log-odds, and near 30,000 for a forced five.
    #[must_use]
    pub const fn points(self) -> i32 {
        self.0
    }

    /// The expected result, from 0 for a loss to 1 for a win. A draw counts as half.
    #[must_use]
    pub fn win_chance(self) -> f32 {
        let log_odds = CALIBRATION_HEIGHT * (self.0 as f32 / CALIBRATION_KNEE).asinh();
        1.0 / (1.0 + (-log_odds).exp())
    }

    /// Whether the search saw a forced five for either side.
    #[must_use]
    pub const fn is_decisive(self) -> bool {
        is_decisive(self.0)
    }
}

/// The same position from the other side.
impl std::ops::Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
