//! What the search has learnt of moves, as bonuses to their policy.

use gomoku_rules::Color;

use super::Params;
use crate::{board::Board, eval::ScoredMove, square::Square};

/// What a move's merit tends to, and never passes.
const MAX_MERIT: i32 = 300;
/// The bits after the point in the weights.
const WEIGHT_BITS: u32 = 6;

/// The history heuristic and the counter-moves. The arrays are by square and colour.
pub struct History {
    /// How often the move has lately raised alpha.
    merits: Box<[[i16; 2]; Square::COUNT]>,
    /// The move's own merit and the other side's on that square, weighted.
    bonuses: Box<[[i32; 2]; Square::COUNT]>,
    /// That colour's last good answer to a stone on the square.
    counter_moves: Box<[[Option<Square>; 2]; Square::COUNT]>,
    own_weight: i32,
    opposing_weight: i32,
    counter_move_bonus: i32,
}

impl History {
    pub fn new(params: &Params) -> Self {
        let fixed_point = |weight: f32| (weight * (1 << WEIGHT_BITS) as f32) as i32;
        Self {
            merits: Box::new([[0; 2]; _]),
            bonuses: Box::new([[0; 2]; _]),
            counter_moves: Box::new([[None; 2]; _]),
            own_weight: fixed_point(params.history_weight),
            opposing_weight: fixed_point(params.opposing_history_weight),
            counter_move_bonus: params.counter_move_bonus as i32,
        }
    }

    /// Adds its bonus to each of the `moves` of the side to move.
    pub fn add_bonuses(&self, board: &Board, moves: &mut [ScoredMove]) {
        let us = board.turn().index();
        for scored in &mut *moves {
            scored.add_policy(self.bonuses[scored.square().index()][us]);
        }
        if let Some(last) = board.last_move()
            && let Some(counter_move) = self.counter_moves[last.index()][us]
            // The moves are listed by square.
            && let Ok(index) = moves.binary_search_by_key(&counter_move, |scored| scored.square())
        {
            moves[index].add_policy(self.counter_move_bonus);
        }
    }

    /// Notes that the side to move's best move, at a node of this depth, was on `square`.
    pub fn reward(&mut self, board: &Board, square: Square, depth: f32) {
        self.adjust(board.turn(), square, (4 * depth as i32 + 4).min(60));
        if let Some(last) = board.last_move() {
            self.counter_moves[last.index()][board.turn().index()] = Some(square);
        }
    }

    /// Notes that its move on `square` did not raise alpha.
    pub fn penalise(&mut self, board: &Board, square: Square, depth: f32) {
        self.adjust(board.turn(), square, -(depth as i32));
    }

    /// Moves the merit by `change`, less and less as it nears its limit.
    fn adjust(&mut self, color: Color, square: Square, change: i32) {
        let merits = &mut self.merits[square.index()];
        let old = i32::from(merits[color.index()]);
        merits[color.index()] = (old + change - old * change.abs() / MAX_MERIT) as i16;

        let [black, white] = merits.map(i32::from);
        let bonus = |own, opposing| {
            (self.own_weight * own + self.opposing_weight * opposing) >> WEIGHT_BITS
        };
        self.bonuses[square.index()] = [bonus(black, white), bonus(white, black)];
    }
}
