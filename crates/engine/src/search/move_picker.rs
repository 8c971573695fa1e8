//! Which moves a node tries, and in what order.

use super::history::History;

use crate::{
    board::Board,
    eval::{self, Accumulator, ScoredMove},
};

/// A node's moves, handed out best first. Few nodes get past the first few, so it never sorts.
#[derive(Default)]
pub struct MovePicker {
    moves: Vec<ScoredMove>,
    /// The move that was handed out last.
    last: ScoredMove,
}

impl MovePicker {
    /// Lists the moves that do not lose at once. Some may be forbidden.
    pub fn fill(&mut self, board: &mut Board, accumulator: &mut Accumulator, history: &History) {
        let squares = board.viable_moves();
        eval::score_moves(board, accumulator, &squares, &mut self.moves);
        history.add_bonuses(board, &mut self.moves);
        self.last = ScoredMove::MAX;
    }

    /// The most favoured move left.
    pub fn pop(&mut self) -> Option<ScoredMove> {
        self.last = eval::next_best(&self.moves, self.last)?;
        Some(self.last)
    }
}
