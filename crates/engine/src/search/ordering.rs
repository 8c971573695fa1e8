//! Which moves a node tries, and in what order.

use gomoku_rules::Color;

use crate::{
    board::Board,
    eval::{self, Accumulator, ScoredMove},
    square::Square,
};

/// The history heuristic: how often each move has lately refuted a line, as a bonus to its policy.
pub struct History {
    bonuses: Box<[[i16; Square::COUNT]; 2]>,
    /// How much the bonuses count, in 64ths.
    weight: i32,
}

impl History {
    const LIMIT: i32 = 300;

    pub fn new(weight: f32) -> Self {
        Self { bonuses: Box::new([[0; Square::COUNT]; 2]), weight: (64.0 * weight) as i32 }
    }

    pub fn get(&self, color: Color, square: Square) -> i32 {
        (self.weight * i32::from(self.bonuses[color.index()][square.index()])) >> 6
    }

    /// Notes that the move raised alpha at a node of this depth.
    pub fn reward(&mut self, color: Color, square: Square, depth: f32) {
        self.adjust(color, square, (4 * depth as i32 + 4).min(60));
    }

    /// Notes that it did not.
    pub fn penalise(&mut self, color: Color, square: Square, depth: f32) {
        self.adjust(color, square, -(depth as i32));
    }

    /// Moves the bonus by `change`, less and less as it nears its limit.
    fn adjust(&mut self, color: Color, square: Square, change: i32) {
        let bonus = &mut self.bonuses[color.index()][square.index()];
        let old = i32::from(*bonus);
        *bonus = (old + change - old * change.abs() / Self::LIMIT) as i16;
    }
}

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
        let squares = board.defences().unwrap_or_else(|| board.candidates());
        eval::score_moves(board, accumulator, &squares, &mut self.moves);
        for scored in &mut self.moves {
            scored.add_policy(history.get(board.turn(), scored.square()));
        }
        self.last = ScoredMove::MAX;
    }

    /// The most favoured move left.
    pub fn pop(&mut self) -> Option<ScoredMove> {
        self.last = eval::next_best(&self.moves, self.last)?;
        Some(self.last)
    }
}
