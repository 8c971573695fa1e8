//! Correction history: how far searches have lately ended from the static score, by the move that
//! came before. What the evaluation misjudges after a move in one line, it misjudges in most.

use gomoku_rules::Color;

use super::transposition::{Bound, Entry};
use crate::{score::MAX_ESTIMATE, square::Square};

/// The parts of a score point in which the averages are kept.
const PARTS: i32 = 16;
/// No one search counts as further off than this, in score points.
const MAX_ERROR: i32 = 300;
/// A search moves an average by this many 64ths at most, and by less if it is shallow.
const MAX_RATE: i32 = 12;

pub struct Corrections {
    /// By the last move and the colour to move.
    averages: Box<[[i32; 2]; Square::COUNT]>,
    weight: f32,
}

impl Corrections {
    pub fn new(weight: f32) -> Self {
        Self { averages: Box::new([[0; 2]; _]), weight }
    }

    /// The corrected `static_eval` of a position with `turn` to move after `last_move`.
    pub fn apply(&self, static_eval: i32, last_move: Square, turn: Color) -> i32 {
        let average = self.averages[last_move.index()][turn.index()] as f32 / PARTS as f32;
        (static_eval + (self.weight * average) as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// Learns from what a search `found` in such a position.
    pub fn update(&mut self, static_eval: i32, last_move: Square, turn: Color, found: Entry) {
        let error = found.score - static_eval;
        let is_uninformative = match found.bound {
            Bound::Lower => error < 0,
            Bound::Upper => error > 0,
            Bound::Exact => false,
        };
        if is_uninformative {
            return;
        }
        let average = &mut self.averages[last_move.index()][turn.index()];
        let rate = (found.depth + 1).min(MAX_RATE);
        *average += (PARTS * error.clamp(-MAX_ERROR, MAX_ERROR) - *average) * rate / 64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_moves_towards_what_searches_prove_after_the_same_move() {
        let [here, there] = [5, 6].map(Square::from_index);
        let found = |bound| Entry { best: None, score: 228, depth: 7, bound };
        let mut corrections = Corrections::new(1.0);

        // At most 228 says nothing against 100.
        corrections.update(100, here, Color::Black, found(Bound::Upper));
        assert_eq!(corrections.apply(100, here, Color::Black), 100);

        corrections.update(100, here, Color::Black, found(Bound::Lower));
        assert_eq!(corrections.apply(100, here, Color::Black), 116);
        assert_eq!(corrections.apply(100, here, Color::White), 100);
        assert_eq!(corrections.apply(100, there, Color::Black), 100);
    }
}
