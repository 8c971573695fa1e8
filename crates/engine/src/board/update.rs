//! Putting stones on the board and taking them off.

use std::sync::LazyLock;

use gomoku_rules::Color;

use super::{Board, Sketch, State, Undo};
use crate::square::{Square, SquareSet};

impl Board {
    pub fn play(&mut self, square: Square) {
        self.place(square, self.turn);
        self.turn = !self.turn;
    }

    pub fn undo(&mut self) {
        self.lift();
        self.turn = !self.turn;
    }

    /// Catches up with a sketch that was made of this board.
    pub fn follow(&mut self, sketch: &Sketch) {
        while let Some(last) = self.history.len().checked_sub(1)
            && self.stone(last) != sketch.stone(last)
        {
            self.lift();
        }
        while let Some((square, color, _)) = sketch.stone(self.history.len()) {
            self.place(square, color);
        }
        self.turn = sketch.turn();
    }

    pub(super) fn place(&mut self, square: Square, color: Color) {
        debug_assert!(self.vacant.contains(square));
        let (patterns, sides) = (self.patterns, self.sides);
        self.history.push(Undo {
            square,
            color,
            state: self.state,
            journal_len: self.journal.len(),
        });
        self.lines.toggle(square, color);
        self.vacant.toggle_if(square, true);
        let mut tally = self.state.tally;
        let State { threats, near, hash, .. } = &mut self.state;
        *hash ^= key(square, color);
        *near = near.union(&NEIGHBOURS[square.index()]);
        tally.remove(self.cells[square.index()].crosses, sides);
        for squares in &mut *threats {
            squares.toggle_if(square, squares.contains(square));
        }

        for direction in 0..4 {
            let ray = self.lines.ray(square, direction);
            for offset in ray.vacancies(patterns.reach) {
                let neighbour = square.step(direction, offset);
                let old = self.cells[neighbour.index()];
                let new = old.with(direction, ray.window(offset, patterns.reach), patterns);
                self.journal.push((neighbour, old));
                self.cells[neighbour.index()] = new;
                tally.remove(old.crosses, sides);
                tally.add(new.crosses, sides);
                for (side, squares) in threats.iter_mut().enumerate() {
                    if old.crosses[side].is_threat() != new.crosses[side].is_threat() {
                        squares.toggle_if(neighbour, true);
                    }
                }
            }
        }
        self.state.tally = tally;
    }

    /// Takes the last stone off.
    fn lift(&mut self) {
        let Some(undo) = self.history.last() else { return };
        for (square, cell) in self.journal.drain(undo.journal_len..) {
            self.cells[square.index()] = cell;
        }
        self.lines.toggle(undo.square, undo.color);
        self.vacant.toggle_if(undo.square, true);
        self.state = undo.state;
        self.history.truncate(self.history.len() - 1);
    }
}

/// By square: those within two steps of it, or four along a line.
static NEIGHBOURS: LazyLock<Vec<SquareSet>> = LazyLock::new(|| {
    let all = || (0..Square::COUNT).map(Square::from_index);
    let near = |a: Square, b: Square| a.distance(b) <= 2 || a.shares_a_five_with(b);
    all().map(|centre| all().filter(|&other| near(centre, other)).collect()).collect()
});

/// What a stone does to a position's hash.
pub const fn key(square: Square, color: Color) -> u64 {
    mix((2 * square.index() + color.index()) as u64)
}

/// The `SplitMix64` finaliser, which stands in for a table of random keys.
pub const fn mix(seed: u64) -> u64 {
    let mut bits = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
