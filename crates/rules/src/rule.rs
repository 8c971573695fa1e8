use std::{fmt, str::FromStr};

use crate::{Board, Color, Foul, Point, line::Direction, renju};

/// What wins, and what may not be played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub enum Rule {
    /// Five or more in a row win.
    #[default]
    Freestyle,
    /// Exactly five win. A longer line is legal and does not win.
    Standard,
    /// Black wins with exactly five and may not play a [`Foul`]. White wins with five or more.
    Renju,
    /// Exactly five win, unless enemy stones close both ends. The edge does not close a line.
    Caro,
}

/// Text that names no rule.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a rule; use freestyle, standard, renju or caro")]
pub struct ParseRuleError(String);

impl Rule {
    /// Every rule.
    pub const ALL: [Self; 4] = [Self::Freestyle, Self::Standard, Self::Renju, Self::Caro];

    /// The rule's name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
            Self::Caro => "caro",
        }
    }

    /// The line, from end to end, that a stone of `color` on `point` wins with.
    ///
    /// The stone may be on the board already or not. Of two such lines, the first is given.
    #[must_use]
    pub fn winning_line(self, board: &Board, point: Point, color: Color) -> Option<Vec<Point>> {
        let direction =
            Direction::ALL.into_iter().find(|&along| self.wins(board, point, along, color))?;
        let run = board.line(point, direction, color).run();
        run.steps().map(|steps| direction.step(point, steps)).collect()
    }

    /// Why `color` may not play on `point`. A point that is not vacant is no foul.
    #[must_use]
    pub fn foul(self, board: &Board, point: Point, color: Color) -> Option<Foul> {
        (self.restricts(color) && board.is_vacant(point)).then(|| renju::foul(board, point))?
    }

    /// Whether `color` can have forbidden points.
    #[must_use]
    pub const fn restricts(self, color: Color) -> bool {
        matches!((self, color), (Self::Renju, Color::Black))
    }

    fn wins(self, board: &Board, point: Point, direction: Direction, color: Color) -> bool {
        let run = board.line(point, direction, color).run();
        match (self, color) {
            (Self::Freestyle, _) | (Self::Renju, Color::White) => run.len() >= 5,
            (Self::Standard, _) | (Self::Renju, Color::Black) => run.len() == 5,
            (Self::Caro, _) => {
                let enemy = board.line(point, direction, !color);
                run.len() == 5 && !run.ends().into_iter().all(|end| enemy.has(end))
            }
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Ignores letter case and surrounding spaces.
impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseRuleError(text.to_owned()))
    }
}
