use gomoku_rules::Color;

use crate::{
    eval::Side,
    pattern::{Cross, Rank},
};

/// By rank: its unit in [`Tally::ranks`].
const UNITS: [u128; 16] = {
    let (mut units, mut rank) = ([0; 16], Rank::Three as usize);
    while rank < Rank::COUNT {
        units[rank] = 1 << (16 * (rank - Rank::Three as usize));
        rank += 1;
    }
    units
};

/// Totals over the empty squares, kept by differences. It is small enough to live in registers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Tally {
    /// By colour: how many squares have each rank from a three up, in 16 bits each.
    ranks: [u128; 2],
    /// By the colour to move: the sum of the squares' weights.
    pub value: [i32; 2],
}

impl Tally {
    /// Counts an empty square in, given each colour's cross on it.
    #[inline]
    pub fn add(&mut self, crosses: [Cross; 2], sides: [&Side; 2]) {
        let (ranks, value) = worth(crosses, sides);
        self.ranks = [self.ranks[0] + ranks[0], self.ranks[1] + ranks[1]];
        self.value = [self.value[0] + value[0], self.value[1] + value[1]];
    }

    #[inline]
    pub fn remove(&mut self, crosses: [Cross; 2], sides: [&Side; 2]) {
        let (ranks, value) = worth(crosses, sides);
        self.ranks = [self.ranks[0] - ranks[0], self.ranks[1] - ranks[1]];
        self.value = [self.value[0] - value[0], self.value[1] - value[1]];
    }

    /// How many squares have exactly `rank`, which is a three or more.
    pub const fn count(&self, color: Color, rank: Rank) -> u16 {
        self.at_least(color, rank) as u16
    }

    /// Whether any square has `rank` or more.
    pub const fn reaches(&self, color: Color, rank: Rank) -> bool {
        self.at_least(color, rank) != 0
    }

    const fn at_least(&self, color: Color, rank: Rank) -> u128 {
        self.ranks[color.index()] >> (16 * (rank as usize - Rank::Three as usize))
    }
}

#[inline]
fn worth([black, white]: [Cross; 2], sides: [&Side; 2]) -> ([u128; 2], [i32; 2]) {
    let (blacks, whites) = (sides[0].cross(black), sides[1].cross(white));
    let value = [
        i32::from(blacks.mover) + i32::from(whites.waiter),
        i32::from(whites.mover) + i32::from(blacks.waiter),
    ];
    ([UNITS[black.rank as usize], UNITS[white.rank as usize]], value)
}
