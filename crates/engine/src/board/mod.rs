//! The search's board, which keeps every empty square's patterns up to date.

mod lines;
mod renju;
mod tactics;
mod tally;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use gomoku_rules::{Color, Position, Rule, Size};
pub use lines::Lines;
use tally::Tally;

use crate::{
    eval::{Model, Side, layout},
    pattern::{Cross, Patterns, Rank, Shapes, Window},
    square::{Square, SquareSet},
};

/// What each colour would make on an empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Cell {
    pub shapes: [Shapes; 2],
    pub crosses: [Cross; 2],
}

impl Cell {
    /// The cell once its line in `direction` has become `window`.
    #[inline]
    fn with(self, direction: usize, window: Window, patterns: &Patterns) -> Self {
        let [black, white] = patterns.shapes(window);
        let shapes = [self.shapes[0].with(direction, black), self.shapes[1].with(direction, white)];
        Self {
            shapes,
            crosses: [
                patterns.cross(Color::Black, shapes[0]),
                patterns.cross(Color::White, shapes[1]),
            ],
        }
    }
}

/// What a stone changes, apart from its lines and cells, and an undo puts back.
#[derive(Clone, Copy)]
struct State {
    tally: Tally,
    /// By colour: the squares that are a [threat](Cross::is_threat).
    threats: [SquareSet; 2],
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
    model: &'static Model,
    sides: [&'static Side; 2],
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
    pub fn new(position: &Position, model: &'static Model) -> Self {
        let mut board = Self::empty(position.rule(), position.size(), model);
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

    fn empty(rule: Rule, size: Size, model: &'static Model) -> Self {
        let (patterns, lines) = (Patterns::of(rule), Lines::new(size));
        let sides = Color::ALL.map(|color| &model.sides[layout::side(rule, color)]);
        let vacant: SquareSet = size.points().map(Square::from).collect();
        let mut cells = Box::new([Cell::default(); Square::COUNT]);
        let mut tally = Tally::default();
        for square in vacant.iter() {
            let cell = &mut cells[square.index()];
            for direction in 0..4 {
                *cell = cell.with(
                    direction,
                    lines.ray(square, direction).window(0, patterns.reach),
                    patterns,
                );
            }
            tally.add(cell.crosses, sides);
        }
        // Only what the stones change is of value, so that one set of weights fits every size.
        tally.value = [0; 2];
        let hash = mix(u64::from(size.get()) << 32 | (rule as u64) << 16);
        let state = State { tally, threats: Default::default(), near: SquareSet::default(), hash };
        let (turn, history, journal) = (Color::Black, Vec::new(), Vec::new());
        Self {
            rule,
            size,
            patterns,
            model,
            sides,
            turn,
            lines,
            cells,
            vacant,
            state,
            history,
            journal,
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

    pub const fn side(&self, color: Color) -> &'static Side {
        self.sides[color.index()]
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub const fn lines(&self) -> &Lines {
        &self.lines
    }

    /// The stone that was placed after `index` others, and the hash of those others.
    pub fn stone(&self, index: usize) -> Option<(Square, Color, u64)> {
        let Undo { square, color, state, .. } = self.history.get(index)?;
        Some((*square, *color, state.hash))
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
        self.state.tally.count(color, rank) > 0
    }

    /// The sum of the empty squares' weights, for the side to move.
    pub const fn value(&self) -> i32 {
        self.state.tally.value[self.turn.index()]
    }

    pub fn play(&mut self, square: Square) {
        self.place(square, self.turn);
        self.turn = !self.turn;
    }

    /// Gives the turn away with no stone. A second pass takes it back.
    pub fn pass(&mut self) {
        self.turn = !self.turn;
    }

    pub fn undo(&mut self) {
        self.lift();
        self.turn = !self.turn;
    }

    fn place(&mut self, square: Square, color: Color) {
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
        *hash ^= mix((2 * square.index() + color.index()) as u64);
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

/// The `SplitMix64` finaliser, which stands in for a table of random keys.
const fn mix(seed: u64) -> u64 {
    let mut bits = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
