use gomoku_rules::{IllegalMove, Point, Position, Start, StartError, referee::Refusal};

use super::{Error, Result};

/// A position as a client describes it, not yet checked.
#[derive(Debug, Clone)]
pub struct StartPosition {
    pub start: Start,
    pub moves: Vec<Point>,
}

impl StartPosition {
    pub fn position(&self) -> Result<Position> {
        let mut position =
            Position::from_start(self.start.clone()).map_err(|error| match error {
                StartError::OffBoard(point, size) => {
                    Error::OffBoard { what: format!("the setup stone {point}"), size }
                }
                _ => Error::invalid(error),
            })?;
        for (number, &point) in (1..).zip(&self.moves) {
            position.play(point).map_err(|illegal| match illegal {
                IllegalMove::Decided => Error::invalid(StartError::Decided),
                IllegalMove::Occupied(..) => {
                    Error::Invalid(format!("moves: at move {number}, {illegal}"))
                }
                IllegalMove::OffBoard(..) | IllegalMove::Forbidden(..) => {
                    Refusal::from(illegal).into()
                }
            })?;
        }
        Ok(position)
    }
}
