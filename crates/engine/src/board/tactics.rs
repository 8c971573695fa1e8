//! What the threat ranks prove without search: short wins, and the only moves that do not lose.

use gomoku_rules::{Color, Rule};

use super::Board;
use crate::{
    pattern::{Rank, Shape},
    square::{Square, SquareSet},
};

impl Board {
    /// The squares where `color` makes `rank` or more, which is at least a double three.
    pub fn threats(&self, color: Color, rank: Rank) -> impl Iterator<Item = Square> {
        debug_assert!(rank >= Rank::DoubleThree);
        let squares = self.state.threats[color.index()].iter();
        squares.filter(move |&square| self.rank(square, color) >= rank)
    }

    /// Whether `color` can make a four or a five. A forbidden double three may count.
    pub fn has_four(&self, color: Color) -> bool {
        self.state.tally.reaches(color, Rank::Four)
    }

    /// A move that wins by force for the side to move, and the most plies it takes to the five.
    pub fn quick_win(&mut self) -> Option<(Square, i32)> {
        let (us, them) = (self.turn, !self.turn);
        if self.has(us, Rank::Five) {
            return Some((self.threats(us, Rank::Five).next()?, 1));
        }
        if self.has(them, Rank::Five) {
            return None;
        }
        if let Some(square) = self.open_fours(us).iter().next() {
            return Some((square, 3));
        }
        let rank = self.fork(us)?;
        Some((self.threats(us, rank).find(|&square| self.rank(square, us) == rank)?, 5))
    }

    /// The only moves that can answer the waiting side's [`quick_win`](Self::quick_win), or `None`
    /// if it has none. Some of them may be forbidden.
    ///
    /// Against black in renju this leaves out a white stone that makes black's winning point
    /// forbidden from afar, which takes a composed position.
    pub fn defences(&mut self) -> Option<SquareSet> {
        let (us, them) = (self.turn, !self.turn);
        if self.has(them, Rank::Five) {
            return Some(self.five_stoppers());
        }
        let open_fours = self.open_fours(them);
        if open_fours != SquareSet::default() {
            let counters: SquareSet = self.threats(us, Rank::Four).collect();
            return Some(self.spoilers(&open_fours, Rank::OpenFour).union(&counters));
        }
        let rank = self.fork(them)?;
        let forks = self.threats(them, rank).filter(|&square| self.rank(square, them) == rank);
        let mut defences = self.spoilers(&forks.collect(), rank);
        for square in self.candidates().iter() {
            if self.rank(square, us) >= Rank::ClosedThree {
                defences.insert(square);
            }
        }
        Some(defences)
    }

    /// The squares where the side to move stops every five of the other side.
    pub fn five_stoppers(&self) -> SquareSet {
        let fives = self.threats(!self.turn, Rank::Five).collect();
        let count = self.state.tally.count(!self.turn, Rank::Five);
        // Only in caro can a five be stopped from any square but its own.
        if count == 1 && self.rule != Rule::Caro {
            fives
        } else {
            self.spoilers(&fives, Rank::Five)
        }
    }

    fn open_fours(&mut self, color: Color) -> SquareSet {
        if !self.has(color, Rank::OpenFour) {
            return SquareSet::default();
        }
        let squares: SquareSet = self.threats(color, Rank::OpenFour).collect();
        squares.iter().filter(|&square| self.allows(square, color)).collect()
    }

    /// The rank of a two-line threat that wins for `color` as the other side has no four to answer
    /// with. In renju, black's follow-up might be forbidden, so that is left to the search.
    fn fork(&self, color: Color) -> Option<Rank> {
        let rank =
            [Rank::FourThree, Rank::DoubleThree].into_iter().find(|&r| self.has(color, r))?;
        (!self.rule.restricts(color) && !self.has_four(!color)).then_some(rank)
    }

    /// The squares where a stone of the side to move brings each of the other side's `threats`
    /// below `rank`.
    fn spoilers(&self, threats: &SquareSet, rank: Rank) -> SquareSet {
        let Some(first) = threats.iter().next() else { return SquareSet::default() };
        let shapes = self.cell(first).shapes[(!self.turn).index()];
        let on_its_lines =
            (0..4).filter(|&line| shapes.get(line) >= Shape::Three).flat_map(|line| {
                let offsets = self.lines.ray(first, line).vacancies(self.patterns.reach);
                offsets.map(move |offset| first.step(line, offset))
            });
        on_its_lines
            .chain([first])
            .filter(|&square| threats.iter().all(|threat| self.spoils(square, threat, rank)))
            .collect()
    }

    fn spoils(&self, square: Square, threat: Square, rank: Rank) -> bool {
        let (them, reach) = (!self.turn, self.patterns.reach);
        match threat.line_to(square) {
            Some((_, 0)) => true,
            Some((direction, offset)) if offset.abs() <= reach => {
                let window = self.lines.ray(threat, direction).window(0, reach);
                let shape =
                    self.patterns.shapes(window.with(offset, reach, self.turn))[them.index()];
                let shapes = self.cell(threat).shapes[them.index()].with(direction, shape);
                self.patterns.cross(them, shapes).rank != rank
            }
            _ => false,
        }
    }
}
