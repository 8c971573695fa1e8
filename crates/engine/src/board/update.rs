//! Putting stones on the board and taking them off.

use std::sync::LazyLock;

use gomoku_rules::Color;

use super::{Board, State, Undo, VcfBoard, zobrist};
use crate::square::{Square, SquareSet};

impl Board {
    pub fn play(&mut self, square: Square) {
        self.place(square, self.turn);
        self.turn = !self.turn;
    }

    pub fn undo(&mut self) {
        self.remove_last();
        self.turn = !self.turn;
    }

    /// Catches up with a VCF board that was made of this board.
    pub fn sync_with(&mut self, vcf_board: &VcfBoard) {
        while let Some(last) = self.history.len().checked_sub(1)
            && self.placement(last) != vcf_board.placement(last)
        {
            self.remove_last();
        }
        while let Some(stone) = vcf_board.placement(self.history.len()) {
            self.place(stone.square, stone.color);
        }
        self.turn = vcf_board.turn();
    }

    pub(super) fn place(&mut self, square: Square, color: Color) {
        debug_assert!(self.vacant.contains(square));
        let Self { tables, buckets, .. } = *self;
        self.history.push(Undo {
            square,
            color,
            state: self.state,
            journal_len: self.journal.len(),
        });
        self.lines.toggle(square, color);
        self.vacant.toggle(square);
        let mut totals = self.state.totals;
        let State { threat_squares, near, hash, .. } = &mut self.state;
        *hash ^= zobrist::stone_key(square, color);
        *near = near.union(&NEIGHBOURS[square.index()]);
        totals.remove(self.cells[square.index()].patterns, buckets);
        for squares in &mut *threat_squares {
            squares.remove(square);
        }

        for direction in 0..4 {
            let ray = self.lines.ray(square, direction);
            for offset in ray.vacancies(tables.reach) {
                let neighbour = square.step(direction, offset);
                let old = self.cells[neighbour.index()];
                let new = old.with(direction, ray.window(offset, tables.reach), tables);
                self.journal.push((neighbour, old));
                self.cells[neighbour.index()] = new;
                totals.remove(old.patterns, buckets);
                totals.add(new.patterns, buckets);
                for (color, squares) in threat_squares.iter_mut().enumerate() {
                    if old.patterns[color].is_threat() != new.patterns[color].is_threat() {
                        squares.toggle(neighbour);
                    }
                }
            }
        }
        self.state.totals = totals;
    }

    /// Takes the last stone off.
    fn remove_last(&mut self) {
        let Some(undo) = self.history.last() else { return };
        for (square, cell) in self.journal.drain(undo.journal_len..) {
            self.cells[square.index()] = cell;
        }
        self.lines.toggle(undo.square, undo.color);
        self.vacant.toggle(undo.square);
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
