use gomoku_rules::Color;

use super::Cell;
use crate::{
    eval::Weights,
    pattern::{Cross, Rank},
    square::{Square, SquareSet},
};

/// Totals over the empty squares, kept by differences.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Tally {
    /// By colour: how many squares have each rank.
    pub ranks: [[u16; Rank::COUNT]; 2],
    /// By colour: the squares of rank [`Rank::DoubleThree`] or more.
    pub threats: [SquareSet; 2],
    /// By the colour to move: the sum of the squares' weights.
    pub value: [i32; 2],
}

impl Tally {
    /// Counts an empty square in, with a `sign` of 1, or out, with -1.
    pub fn count(&mut self, square: Square, cell: &Cell, weights: &Weights, sign: i16) {
        for color in Color::ALL {
            self.count_cross(square, color, cell.crosses[color.index()], weights, sign);
        }
    }

    #[inline]
    pub fn count_cross(
        &mut self,
        square: Square,
        color: Color,
        cross: Cross,
        weights: &Weights,
        sign: i16,
    ) {
        let count = &mut self.ranks[color.index()][cross.rank as usize];
        *count = count.wrapping_add_signed(sign);
        self.threats[color.index()].toggle_if(square, cross.rank >= Rank::DoubleThree);
        let weights = weights.cross(color, cross);
        self.value[color.index()] += i32::from(sign * weights.mover);
        self.value[(!color).index()] += i32::from(sign * weights.waiter);
    }
}
