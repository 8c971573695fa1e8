//! The search's board, which keeps every empty square's patterns up to date.

mod cell;
mod lines;
mod renju;
mod tactics;
#[cfg(test)]
mod tests;
mod threat_counts;
mod update;
mod vcf_board;
pub mod zobrist;

pub use cell::Cell;
use gomoku_rules::{Color, Position, Rule, Size};
pub use lines::Lines;
pub use tactics::QuickWin;
use threat_counts::ThreatCounts;
use update::Change;
pub use vcf_board::{Blocks, VcfBoard};

use crate::{
    eval::{Bucket, Model, layout},
    pattern::{Tables, Threat},
    square::{Square, SquareSet},
};

/// What a stone changes, apart from its lines and cells, and an undo puts back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
struct State {
    /// By colour.
    threat_counts: [ThreatCounts; 2],
    /// By colour: the squares that make a double three or more.
    threat_squares: [SquareSet; 2],
    /// The squares near a stone, empty or not.
    near: SquareSet,
    hash: u64,
}

/// A stone, and the hash of those that were placed before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub square: Square,
    pub color: Color,
    pub prior_hash: u64,
}

#[derive(Clone, Copy)]
struct Undo {
    square: Square,
    color: Color,
    state: State,
    journal_len: usize,
}

#[derive(Clone)]
pub struct Board {
    rule: Rule,
    size: Size,
    tables: &'static Tables,
    model: &'static Model,
    buckets: [&'static Bucket; 2],
    turn: Color,
    lines: Lines,
    cells: Box<[Cell; Square::COUNT]>,
    vacant: SquareSet,
    state: State,
    history: Vec<Undo>,
    /// The cells that each stone in `history` changed, up to `journal_len`. The rest is spare room.
    journal: Vec<Change>,
    journal_len: usize,
}

impl Board {
    pub fn new(position: &Position, model: &'static Model) -> Self {
        Self::with_buckets(position, model, layout::rule_buckets(position.rule()))
    }

    /// A board on which each colour has the given one of the model's buckets.
    pub fn with_buckets(position: &Position, model: &'static Model, buckets: [usize; 2]) -> Self {
        let mut board = Self::empty(position.rule(), position.size(), model, buckets);
        let setup = &position.start().setup;
        for (color, points) in [(Color::Black, &setup.black), (Color::White, &setup.white)] {
            for &point in points {
                board.place(point.into(), color);
            }
        }
        for (index, &point) in position.moves().iter().enumerate() {
            board.turn = position.color_of_move(index);
            board.play(point.into());
        }
        board.turn = position.turn();
        board
    }

    fn empty(rule: Rule, size: Size, model: &'static Model, buckets: [usize; 2]) -> Self {
        let tables = Tables::of(rule);
        let lines = Lines::new(size);
        let buckets = buckets.map(|bucket| &model.buckets[bucket]);
        let vacant: SquareSet = size.points().map(Square::from).collect();
        let mut cells = Box::new([Cell::default(); Square::COUNT]);

        for square in vacant.iter() {
            let cell = &mut cells[square.index()];
            for direction in 0..4 {
                let window = lines.ray(square, direction).window(0, tables.reach);
                *cell = cell.with(direction, window, tables);
            }
        }

        let hash = zobrist::empty_key(rule, size);
        let state = State { hash, ..State::default() };

        Self {
            rule,
            size,
            tables,
            model,
            buckets,
            turn: Color::Black,
            lines,
            cells,
            vacant,
            state,
            history: Vec::new(),
            journal: Vec::new(),
            journal_len: 0,
        }
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn turn(&self) -> Color {
        self.turn
    }

    pub const fn model(&self) -> &'static Model {
        self.model
    }

    pub const fn bucket(&self, color: Color) -> &'static Bucket {
        self.buckets[color.index()]
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    #[cfg(feature = "training")]
    pub const fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The stone that was placed after `index` others.
    pub fn placement(&self, index: usize) -> Option<Placement> {
        let undo = self.history.get(index)?;
        Some(Placement { square: undo.square, color: undo.color, prior_hash: undo.state.hash })
    }

    pub const fn hash(&self) -> u64 {
        zobrist::with_turn(self.state.hash, self.turn)
    }

    /// The hash once the side to move has played on `square`.
    pub fn hash_after(&self, square: Square) -> u64 {
        zobrist::with_turn(self.state.hash ^ zobrist::stone_key(square, self.turn), !self.turn)
    }

    pub const fn vacant(&self) -> &SquareSet {
        &self.vacant
    }

    pub fn is_full(&self) -> bool {
        self.history.len() == self.size.area()
    }

    /// The empty squares worth a look: those near a stone, or all if there are none.
    pub fn candidates(&self) -> SquareSet {
        let near = self.state.near.intersection(&self.vacant);
        if near.is_empty() { self.vacant } else { near }
    }

    /// The stone that was placed last.
    pub fn last_move(&self) -> Option<Square> {
        self.history.last().map(|undo| undo.square)
    }

    pub fn stones_from_the_last(&self) -> impl Iterator<Item = Square> {
        self.history.iter().rev().map(|undo| undo.square)
    }

    pub fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub fn threat(&self, square: Square, color: Color) -> Threat {
        self.cell(square).patterns[color.index()].threat()
    }

    /// Whether any empty square has exactly this threat for `color`.
    pub const fn has(&self, color: Color, threat: Threat) -> bool {
        self.state.threat_counts[color.index()].count(threat) > 0
    }
}
