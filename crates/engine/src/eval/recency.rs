//! Where a move lies from the last stones. Good moves mostly answer the last, or follow up the one before.

use super::layout::RECENT;
use crate::{board::Board, square::Square};

/// Beyond this many steps, all moves have the bearing 0.
const REACH: i32 = 6;

/// By the difference of two squares' indices: a number for each offset, up to reflection.
static BEARINGS: [u8; 2 * Square::COUNT] = {
    let mut bearings = [0; _];
    let mut dy = -REACH;
    while dy <= REACH {
        let mut dx = -REACH;
        while dx <= REACH {
            let (long, short) = if dx.abs() > dy.abs() { (dx, dy) } else { (dy, dx) };
            let bearing = long.abs() * (long.abs() + 1) / 2 + short.abs();
            bearings[(Square::COUNT as i32 + 32 * dy + dx) as usize] = bearing as u8;
            dx += 1;
        }
        dy += 1;
    }
    bearings
};

/// By the age of a stone, and then by square: its bearing from that stone.
pub struct Bearings([&'static [u8; Square::COUNT]; RECENT]);

impl Bearings {
    pub fn new(board: &Board) -> Self {
        let mut stones = board.stones_from_the_last();
        Self(std::array::from_fn(|_| {
            let from = |stone: Square| BEARINGS[Square::COUNT - stone.index()..].first_chunk();
            stones.next().and_then(from).unwrap_or(&[0; _])
        }))
    }

    pub fn of(&self, square: Square) -> [u8; RECENT] {
        self.0.map(|bearings| bearings[square.index()])
    }
}
