//! The search's board, which keeps every empty square's patterns up to date.

mod lines;
mod renju;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use gomoku_rules::{Color, Position, Rule, Size};
use lines::Lines;
use tally::Tally;

use crate::{
    eval::Weights,
    pattern::{Cross, Patterns, Rank, Shapes},
    square::{Square, SquareSet},
};

/// What each colour would make on an empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Cell {
    pub shapes: [Shapes; 2],
    pub crosses: [Cross; 2],
}

/// What a stone changes, apart from its lines and cells, and an undo puts back.
#[derive(Clone, Copy)]
struct State {
    tally: Tally,
    /// The squares near a stone, empty or not.
    near: SquareSet,
    hash: u64,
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
    patterns: &'static Patterns,
    weights: &'static Weights,
    turn: Color,
    lines: Lines,
    cells: Box<[Cell; Square::COUNT]>,
    vacant: SquareSet,
    state: State,
    history: Vec<Undo>,
    /// The cells that each stone in `history` overwrote.
    journal: Vec<(Square, Cell)>,
}

impl Board {
    pub fn new(position: &Position) -> Self {
        let mut board = Self::empty(position.rule(), position.size());
        let setup = &position.start().setup;
        for (color, points) in [(Color::Black, &setup.black), (Color::White, &setup.white)] {
            for &point in points {
                board.place(point.into(), color);
            }
        }
        board.turn = position.start().first;
        for &point in position.moves() {
            board.play(point.into());
        }
        board
    }

    fn empty(rule: Rule, size: Size) -> Self {
        let (patterns, weights, lines) = (Patterns::of(rule), Weights::of(rule), Lines::new(size));
        let vacant: SquareSet = size.points().map(Square::from).collect();
        let mut cells = Box::new([Cell::default(); Square::COUNT]);
        let mut tally = Tally::default();
        for square in vacant.iter() {
            let cell = &mut cells[square.index()];
            for direction in 0..4 {
                let shapes =
                    patterns.shapes(lines.ray(square, direction).window(0, patterns.reach));
                cell.shapes = [0, 1].map(|side| cell.shapes[side].with(direction, shapes[side]));
            }
            cell.crosses =
                Color::ALL.map(|color| patterns.cross(color, cell.shapes[color.index()]));
            tally.count(square, cell, weights, 1);
        }
        // Only what the stones change is of value, so that one set of weights fits every size.
        tally.value = [0; 2];
        let hash = mix(u64::from(size.get()) << 32 | (rule as u64) << 16);
        let state = State { tally, near: SquareSet::default(), hash };
        let (turn, history, journal) = (Color::Black, Vec::new(), Vec::new());
        Self { rule, size, patterns, weights, turn, lines, cells, vacant, state, history, journal }
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn turn(&self) -> Color {
        self.turn
    }

    pub const fn weights(&self) -> &'static Weights {
        self.weights
    }

    pub const fn hash(&self) -> u64 {
        if matches!(self.turn, Color::Black) { self.state.hash } else { !self.state.hash }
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
        if near == SquareSet::default() { self.vacant } else { near }
    }

    /// The stone placed `ago` moves before the last one.
    pub fn recent(&self, ago: usize) -> Option<Square> {
        Some(self.history[self.history.len().checked_sub(ago + 1)?].square)
    }

    pub fn cell(&self, square: Square) -> &Cell {
        &self.cells[square.index()]
    }

    pub fn rank(&self, square: Square, color: Color) -> Rank {
        self.cell(square).crosses[color.index()].rank
    }

    /// Whether any empty square has exactly this rank for `color`.
    pub const fn has(&self, color: Color, rank: Rank) -> bool {
        self.state.tally.ranks[color.index()][rank as usize] > 0
    }

    /// The sum of the empty squares' weights, for the side to move.
    pub const fn value(&self) -> i32 {
        self.state.tally.value[self.turn.index()]
    }

    pub fn play(&mut self, square: Square) {
        self.place(square, self.turn);
        self.turn = !self.turn;
    }

    pub fn undo(&mut self) {
        self.lift();
        self.turn = !self.turn;
    }

    fn place(&mut self, square: Square, color: Color) {
        debug_assert!(self.vacant.contains(square));
        let (patterns, weights) = (self.patterns, self.weights);
        self.history.push(Undo {
            square,
            color,
            state: self.state,
            journal_len: self.journal.len(),
        });
        self.lines.toggle(square, color);
        self.vacant.toggle_if(square, true);
        let State { tally, near, hash } = &mut self.state;
        *hash ^= mix((2 * square.index() + color.index()) as u64);
        *near = near.union(&NEIGHBOURS[square.index()]);
        tally.count(square, &self.cells[square.index()], weights, -1);

        for direction in 0..4 {
            let ray = self.lines.ray(square, direction);
            for offset in ray.vacancies(patterns.reach) {
                let neighbour = square.step(direction, offset);
                let cell = &mut self.cells[neighbour.index()];
                self.journal.push((neighbour, *cell));
                let shapes = patterns.shapes(ray.window(offset, patterns.reach));
                tally.count(neighbour, cell, weights, -1);
                for color in Color::ALL {
                    let side = color.index();
                    cell.shapes[side] = cell.shapes[side].with(direction, shapes[side]);
                    cell.crosses[side] = patterns.cross(color, cell.shapes[side]);
                }
                tally.count(neighbour, cell, weights, 1);
            }
        }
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

/// The `SplitMix64` finaliser, which stands in for a table of random keys.
const fn mix(seed: u64) -> u64 {
    let mut bits = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
