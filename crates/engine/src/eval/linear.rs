use gomoku_rules::Color;

use super::Bucket;
use crate::{board::Board, pattern::Pattern};

/// By the colour to move: the sum of the empty squares' linear weights.
///
/// Only what the stones change is counted, so that one set of weights fits every size.
#[derive(Clone, Copy, Default)]
pub struct LinearValue([i32; 2]);

impl LinearValue {
    /// The value once the stone that was placed after `index` others is counted too.
    #[inline(always)]
    pub fn with_stone(mut self, board: &Board, index: usize) -> Self {
        let buckets = [board.bucket(Color::Black), board.bucket(Color::White)];
        let effect = board.effect(index);
        self.add(-1, effect.covered, buckets);
        for change in effect.changes {
            self.add(-1, change.old.patterns, buckets);
            self.add(1, change.new, buckets);
        }
        self
    }

    /// Counts an empty square in this many `times`, given each colour's pattern on it.
    #[inline(always)]
    fn add(&mut self, times: i32, [black, white]: [Pattern; 2], buckets: [&Bucket; 2]) {
        let black = buckets[0].pattern(black);
        let white = buckets[1].pattern(white);
        self.0[0] += times * (i32::from(black.mover) + i32::from(white.waiter));
        self.0[1] += times * (i32::from(white.mover) + i32::from(black.waiter));
    }

    pub const fn get(self, turn: Color) -> i32 {
        self.0[turn.index()]
    }
}
