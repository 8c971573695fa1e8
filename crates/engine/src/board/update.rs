//! Putting stones on the board and taking them off.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

use std::sync::LazyLock;

use gomoku_rules::Color;

use super::{Board, Cell, State, Undo, VcfBoard, zobrist};
use crate::{
    pattern::{Pattern, Threat},
    simd::dispatch,
    square::{Square, SquareSet},
};

/// The most cells that one stone changes: five each way along four lines.
const MAX_CHANGES: usize = 40;

/// An empty square that a stone has changed.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub old: Cell,
    pub new: [Pattern; 2],
    square: Square,
}

/// What one stone did to the patterns.
pub struct Effect<'a> {
    /// Those of its own square.
    pub covered: [Pattern; 2],
    pub changes: &'a [Change],
}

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

    /// The effect of the stone that was placed after `index` others.
    pub fn effect(&self, index: usize) -> Effect<'_> {
        let undo = &self.history[index];
        let end = self.history.get(index + 1).map_or(self.journal_len, |next| next.journal_len);
        Effect {
            covered: self.cell(undo.square).patterns,
            changes: &self.journal[undo.journal_len..end],
        }
    }

    pub(super) fn place(&mut self, square: Square, color: Color) {
        dispatch!(|_simd| self.place_inline(square, color));
    }

    /// This is the largest part of a search's work. It goes in short loops with no branch, so that
    /// the processor can overlap the table lookups of many cells.
    #[inline(always)]
    fn place_inline(&mut self, square: Square, color: Color) {
        assert!(self.vacant.contains(square));
        let journal_len = self.journal_len;
        self.history.push(Undo { square, color, state: self.state, journal_len });
        self.lines.toggle(square, color);
        self.vacant.toggle(square);
        self.state.hash ^= zobrist::stone_key(square, color);
        self.state.near = self.state.near.union(&NEIGHBOURS[square.index()]);

        if self.journal.len() < journal_len + MAX_CHANGES {
            self.journal.resize(2 * (journal_len + MAX_CHANGES), Change::default());
        }
        match self.tables.reach {
            4 => self.update_cells::<4>(square),
            _ => self.update_cells::<5>(square),
        }
        self.update_threats(square, journal_len);
    }

    /// Updates the cells within `REACH` of a new stone, and notes each in the journal.
    #[inline(always)]
    fn update_cells<const REACH: i32>(&mut self, stone: Square) {
        self.update_line::<REACH, 0>(stone);
        self.update_line::<REACH, 1>(stone);
        self.update_line::<REACH, 2>(stone);
        self.update_line::<REACH, 3>(stone);
    }

    #[inline(always)]
    fn update_line<const REACH: i32, const DIRECTION: usize>(&mut self, stone: Square) {
        let ray = self.lines.ray(stone, DIRECTION);
        let tables = self.tables;
        let cells = &mut *self.cells;
        let journal = &mut self.journal[..];
        let mut len = self.journal_len;
        for offset in ray.vacancies(REACH) {
            let square = stone.step(DIRECTION, offset);
            let old = cells[square.index()];
            let new = old.with(DIRECTION, ray.window(offset, REACH), tables);
            cells[square.index()] = new;
            journal[len] = Change { old, new: new.patterns, square };
            len += 1;
        }
        self.journal_len = len;
    }

    /// Takes the `stone`'s square out of the threats, and the journal from `start` on into them.
    #[inline(always)]
    fn update_threats(&mut self, stone: Square, start: usize) {
        let covered = self.cell(stone).patterns;
        self.state.replace_threats(stone, covered, [Pattern::default(); 2]);

        let changes = &self.journal[start..self.journal_len];
        // A bit for each change that matters to the threats. Few do.
        let mut telling = 0_u64;
        for &Change { old: Cell { patterns: old, .. }, new, .. } in changes.iter().rev() {
            let tells = old[0].changes_threat(new[0]) | old[1].changes_threat(new[1]);
            telling = telling << 1 | u64::from(tells);
        }
        while telling != 0 {
            let change = &changes[telling.trailing_zeros() as usize];
            self.state.replace_threats(change.square, change.old.patterns, change.new);
            telling &= telling - 1;
        }
    }

    /// Takes the last stone off.
    fn remove_last(&mut self) {
        let Some(undo) = self.history.last() else { return };
        for change in &self.journal[undo.journal_len..self.journal_len] {
            self.cells[change.square.index()] = change.old;
        }
        self.journal_len = undo.journal_len;
        self.lines.toggle(undo.square, undo.color);
        self.vacant.toggle(undo.square);
        self.state = undo.state;
        self.history.truncate(self.history.len() - 1);
    }
}

impl State {
    /// Notes that each colour's pattern on `square` has changed.
    #[inline(always)]
    fn replace_threats(&mut self, square: Square, old: [Pattern; 2], new: [Pattern; 2]) {
        for color in 0..2 {
            let (old, new) = (old[color].threat(), new[color].threat());
            self.threat_counts[color].replace(old, new);
            self.threat_squares[color].set(square, new >= Threat::DoubleThree);
        }
    }
}

/// By square: those within two steps of it, or four along a line.
static NEIGHBOURS: LazyLock<Vec<SquareSet>> = LazyLock::new(|| {
    let all = || (0..Square::COUNT).map(Square::from_index);
    let near = |a: Square, b: Square| a.distance(b) <= 2 || a.shares_a_five_with(b);
    all().map(|centre| all().filter(|&other| near(centre, other)).collect()).collect()
});
