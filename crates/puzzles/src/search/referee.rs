//! Forbidden points, as the plain referee judges them.

use gomoku_rules::{Color, Position, Rule};

use super::{
    board::Board,
    grid::{self, Cell, Cells},
};

/// Keeps a board of the referee's kind, and brings it up to date only when it is asked something.
pub struct Referee {
    rule: Rule,
    board: gomoku_rules::Board,
    /// What is on `board`.
    stones: [Cells; 2],
}

impl Referee {
    pub fn new(position: &Position) -> Self {
        let board = gomoku_rules::Board::new(position.size());
        Self { rule: position.rule(), board, stones: [Cells::EMPTY; 2] }
    }

    pub const fn restricts(&self, color: Color) -> bool {
        self.rule.restricts(color)
    }

    /// Whether `color` may play on the vacant `cell`.
    pub fn allows(&mut self, board: &Board, cell: Cell, color: Color) -> bool {
        if !self.restricts(color) {
            return true;
        }
        self.follow(board.stones);
        self.rule.foul(&self.board, grid::point(cell), color).is_none()
    }

    fn follow(&mut self, stones: [Cells; 2]) {
        for color in Color::ALL {
            for lifted in self.stones[color.index()] - stones[color.index()] {
                self.board.set(grid::point(lifted), None);
            }
        }
        for color in Color::ALL {
            for placed in stones[color.index()] - self.stones[color.index()] {
                self.board.set(grid::point(placed), Some(color));
            }
        }
        self.stones = stones;
    }
}
