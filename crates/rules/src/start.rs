use crate::{Board, Color, Point, Rule, Size, referee::Opening};

/// Stones that are on the board before the first move. Their counts need not alternate.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Setup {
    /// Black's stones.
    pub black: Vec<Point>,
    /// White's stones.
    pub white: Vec<Point>,
}

impl Setup {
    /// Whether there are no stones.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.black.is_empty() && self.white.is_empty()
    }
}

/// How play begins, unchecked. [`Position::from_start`](crate::Position::from_start) checks it.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Start {
    /// What wins.
    pub rule: Rule,
    /// The board's side length.
    pub size: Size,
    /// The side that makes the first move.
    pub first: Color,
    /// Stones placed beforehand.
    pub setup: Setup,
}

/// Why play cannot begin from a [`Start`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// Renju's restrictions assume that black opens.
    #[error("black opens in renju, unless there is a setup")]
    WhiteOpensRenju,
    /// A setup stone is off the board.
    #[error("the setup stone {0} is off the board; rows and columns run from 1 to {1}")]
    OffBoard(Point, Size),
    /// Two setup stones share a point.
    #[error("the setup has two stones on {0}")]
    Doubled(Point),
    /// The position has a winning line, or the side to move has no legal point.
    #[error("the start position is already decided; give one in which play can go on")]
    Decided,
    /// The opening is one of renju's, and the rule or the size is another.
    #[error("{0} is an opening for renju on size 15; use that rule and size, or another opening")]
    OpeningNeedsRenju(Opening),
    /// The opening is for the other rules.
    #[error("{0} is not for renju; use another rule or opening")]
    OpeningNotForRenju(Opening),
    /// The opening places the first stones, and there are some already.
    #[error("{0} starts from an empty board; leave out moves and setup")]
    OpeningNeedsEmptyBoard(Opening),
    /// The smallest board has no point far enough from its centre.
    #[error("pro leaves no point for stone 3 on size 5; use a larger board or another opening")]
    TooSmallForPro,
}

impl Start {
    /// The board before the first move, with no winning line on it.
    pub(crate) fn board(&self) -> Result<Board, StartError> {
        if self.rule == Rule::Renju && self.first == Color::White && self.setup.is_empty() {
            return Err(StartError::WhiteOpensRenju);
        }
        let black = self.setup.black.iter().map(|&point| (point, Color::Black));
        let white = self.setup.white.iter().map(|&point| (point, Color::White));
        let mut stones = black.chain(white);

        let mut board = Board::new(self.size);
        for (point, color) in stones.clone() {
            if !self.size.contains(point) {
                return Err(StartError::OffBoard(point, self.size));
            }
            if board.get(point).is_some() {
                return Err(StartError::Doubled(point));
            }
            board.set(point, Some(color));
        }
        if stones.any(|(point, color)| self.rule.winning_line(&board, point, color).is_some()) {
            return Err(StartError::Decided);
        }
        Ok(board)
    }
}
