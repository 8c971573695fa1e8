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

/// A node's moves, handed out best first. Few nodes get past the first few, so it sorts lazily.
#[derive(Default)]
pub struct MovePicker {
    /// The policy of each move above its square's index, so that the maximum is the best move.
    keys: Vec<i32>,
    scored: Vec<ScoredMove>,
}

impl MovePicker {
    /// Lists the moves that do not lose at once. Some may be forbidden.
    pub fn fill(&mut self, board: &mut Board, accumulator: &mut Accumulator, history: &History) {
        let squares = board.defences().unwrap_or_else(|| board.candidates());
        self.keys.clear();
        eval::score_moves(board, accumulator, &squares, &mut self.scored);
        self.keys.extend(self.scored.drain(..).map(|ScoredMove { square, policy }| {
            let policy = policy + history.get(board.turn(), square);
            policy * Square::COUNT as i32 + square.index() as i32
        }));
    }

    /// The most favoured move left, and its policy.
    pub fn pop(&mut self) -> Option<ScoredMove> {
        let best = self.keys.iter().copied().max()?;
        let place = self.keys.iter().position(|&key| key == best)?;
        self.keys.swap_remove(place);
        let count = Square::COUNT as i32;
        let square = Square::from_index(best.rem_euclid(count) as usize);
        Some(ScoredMove { square, policy: best.div_euclid(count) })
    }
}
