//! The order in which moves are tried.

use std::cmp::Reverse;

use gomoku_rules::Color;

use super::{
    board::Board,
    grid::{CELLS, Cell, Cells},
};

/// Moves from the best down. Each is picked only when it is asked for, as the first often decides.
pub struct Picker {
    left: Cells,
    scores: [u16; CELLS],
    /// The cells whose score is not zero.
    scored: Cells,
    promoted: Option<Cell>,
}

impl Picker {
    /// The most forcing first. Among equals, those that most hinder the other side lead.
    pub fn best_first(board: &Board, mover: Color, moves: Cells) -> Self {
        let mut picker = Self::any_order(moves);
        for (color, stones, weight) in
            [(mover, 3, 24), (mover, 2, 5), (!mover, 3, 4), (!mover, 2, 1)]
        {
            for window in board.windows(color, stones) {
                picker.scored = picker.scored | window.cells;
                for cell in window.run {
                    picker.scores[cell] += weight;
                }
            }
        }
        picker
    }

    pub const fn any_order(moves: Cells) -> Self {
        Self { left: moves, scores: [0; CELLS], scored: Cells::EMPTY, promoted: None }
    }

    /// Puts `cell` next, if it is still to come.
    pub fn promote(&mut self, cell: Option<Cell>) {
        self.promoted = cell.filter(|&cell| self.left.contains(cell));
    }
}

impl Iterator for Picker {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let scored = (self.left & self.scored).into_iter();
        let best = || scored.min_by_key(|&cell| Reverse(self.scores[cell]));
        let cell = self.promoted.take().or_else(best).or_else(|| self.left.first())?;
        self.left.remove(cell);
        Some(cell)
    }
}
