//! A board for VCF searches (victory by continuous fours). It keeps track of nothing but fours and
//! fives, and so plays a stone many times faster.

use gomoku_rules::{Color, Rule};
use smallvec::SmallVec;

use super::{Board, Lines, Placement, renju, zobrist};
use crate::{
    pattern::{Pattern, Shapes, Tables, Threat},
    square::{Square, SquareSet},
};

/// The answers to a four. Only caro has more than one.
pub type Blocks = SmallVec<[Square; 2]>;

/// One colour's runs of five squares that held none of the other's stones when they were noted.
/// A run is spent once one of its gaps is filled.
#[derive(Default)]
struct Runs {
    /// The two gaps of each run with three stones.
    threes: Vec<[Square; 2]>,
    /// The gap of each run with four.
    fours: Vec<Square>,
}

struct Undo {
    placement: Placement,
    /// How many runs of each kind the colour had.
    threes: usize,
    fours: usize,
}

pub struct VcfBoard {
    rule: Rule,
    tables: &'static Tables,
    turn: Color,
    lines: Lines,
    vacant: SquareSet,
    hash: u64,
    runs: [Runs; 2],
    history: Vec<Undo>,
}

impl VcfBoard {
    /// The position on `board`, whose stones cannot be taken back.
    pub fn of(board: &Board) -> Self {
        let mut vcf_board = Self {
            rule: board.rule,
            tables: board.tables,
            turn: board.turn,
            lines: Lines::new(board.size),
            vacant: board.size.points().map(Square::from).collect(),
            hash: board.history.first().map_or(board.state, |first| first.state).hash,
            runs: Default::default(),
            history: Vec::new(),
        };
        for stone in &board.history {
            vcf_board.place(stone.square, stone.color);
        }
        for runs in &mut vcf_board.runs {
            runs.threes.retain(|gaps| gaps.iter().all(|&gap| board.vacant.contains(gap)));
            runs.fours.retain(|&gap| board.vacant.contains(gap));
        }
        vcf_board
    }

    pub const fn rule(&self) -> Rule {
        self.rule
    }

    pub const fn turn(&self) -> Color {
        self.turn
    }

    pub const fn vacant(&self) -> &SquareSet {
        &self.vacant
    }

    /// The same as [`Board::hash`].
    pub const fn hash(&self) -> u64 {
        zobrist::with_turn(self.hash, self.turn)
    }

    /// The same as [`Board::placement`].
    pub fn placement(&self, index: usize) -> Option<Placement> {
        self.history.get(index).map(|undo| undo.placement)
    }

    pub fn last_move(&self) -> Option<Square> {
        self.history.last().map(|undo| undo.placement.square)
    }

    pub fn play(&mut self, square: Square) {
        self.place(square, self.turn);
        self.pass();
    }

    /// Gives the turn away with no stone. A second pass takes it back.
    pub fn pass(&mut self) {
        self.turn = !self.turn;
    }

    pub fn undo(&mut self) {
        let Some(Undo { placement, threes, fours }) = self.history.pop() else { return };
        let Placement { square, color, prior_hash } = placement;
        let runs = &mut self.runs[color.index()];
        runs.threes.truncate(threes);
        runs.fours.truncate(fours);
        self.lines.toggle(square, color);
        self.vacant.toggle(square);
        self.hash = prior_hash;
        self.turn = color;
    }

    fn place(&mut self, square: Square, color: Color) {
        assert!(self.vacant.contains(square));
        let runs = &mut self.runs[color.index()];
        let placement = Placement { square, color, prior_hash: self.hash };
        self.history.push(Undo { placement, threes: runs.threes.len(), fours: runs.fours.len() });
        self.lines.toggle(square, color);
        self.vacant.toggle(square);
        self.hash ^= zobrist::stone_key(square, color);
        for direction in 0..4 {
            for offsets in self.lines.ray(square, direction).runs(color) {
                let mut gaps = offsets.map(|offset| square.step(direction, offset));
                match (gaps.next(), gaps.next()) {
                    (Some(first), Some(second)) => runs.threes.push([first, second]),
                    (gap, _) => runs.fours.extend(gap),
                }
            }
        }
    }

    /// What a stone of `color` would make on each line of the empty `square`.
    pub fn shapes(&self, square: Square, color: Color) -> Shapes {
        self.lines.shapes(square, color, self.tables)
    }

    /// What those shapes amount to.
    pub fn pattern_of(&self, shapes: Shapes, color: Color) -> Pattern {
        self.tables.pattern(color, shapes)
    }

    pub fn pattern(&self, square: Square, color: Color) -> Pattern {
        self.pattern_of(self.shapes(square, color), color)
    }

    /// Whether renju may forbid `color` the empty `square`, by its shapes alone.
    pub fn may_be_forbidden(&self, square: Square, color: Color) -> bool {
        self.tables.may_be_forbidden(color, self.pattern(square, color))
    }

    /// Whether `color` may play on the empty `square`. The board is left as it was.
    pub fn allows(&mut self, square: Square, color: Color) -> bool {
        !self.rule.restricts(color) || !renju::is_foul(&mut self.lines, square, self.tables)
    }

    /// The pairs of squares that `color` lacks for five in a row. Every four is on one of these, but
    /// the rule may not count it as one.
    pub fn gaps(&self, color: Color) -> impl Iterator<Item = [Square; 2]> {
        let is_open = |&[a, b]: &[Square; 2]| self.vacant.contains(a) & self.vacant.contains(b);
        self.runs[color.index()].threes.iter().copied().filter(is_open)
    }

    /// The squares where `color` makes five. One may come up twice.
    pub fn fives(&self, color: Color) -> impl Iterator<Item = Square> {
        let wins = move |&gap: &Square| {
            self.vacant.contains(gap) && self.pattern(gap, color).threat() == Threat::Five
        };
        self.runs[color.index()].fours.iter().copied().filter(wins)
    }

    pub fn has_five(&self, color: Color) -> bool {
        self.fives(color).next().is_some()
    }

    /// The squares where the side to move stops every five of the other side, if it has any.
    pub fn five_stoppers(&mut self) -> Option<Blocks> {
        let them = !self.turn;
        let five = self.fives(them).next()?;
        if self.rule != Rule::Caro {
            let has_another = self.fives(them).any(|other| other != five);
            return Some(if has_another { Blocks::new() } else { Blocks::from_slice(&[five]) });
        }
        // In caro a five can also be stopped by closing its ends.
        let mut squares = Blocks::from_slice(&[five]);
        for direction in 0..4 {
            let offsets = self.lines.ray(five, direction).vacancies(self.tables.reach);
            squares.extend(offsets.map(|offset| five.step(direction, offset)));
        }
        squares.retain(|&mut square| {
            self.play(square);
            let stops = !self.has_five(them);
            self.undo();
            stops
        });
        Some(squares)
    }
}
