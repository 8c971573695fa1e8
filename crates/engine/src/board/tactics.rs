//! What the threats on the board prove without search: short wins, and the only moves that do not lose.

use gomoku_rules::{Color, Rule};

use super::Board;
use crate::{
    pattern::{Shape, Threat},
    square::{Square, SquareSet},
};

/// A win by force that takes no search to see.
#[derive(Debug, Clone, Copy)]
pub struct QuickWin {
    pub square: Square,
    /// The most that it takes to the five.
    pub plies: i32,
}

impl Board {
    /// The squares where `color` makes `threat` or more, which is at least a double three.
    pub fn threat_squares(&self, color: Color, threat: Threat) -> impl Iterator<Item = Square> {
        assert!(threat >= Threat::DoubleThree);
        let squares = self.state.threat_squares[color.index()].iter();
        squares.filter(move |&square| self.threat(square, color) >= threat)
    }

    /// Whether `color` can make a four or a five. A forbidden double three may count.
    pub fn has_four(&self, color: Color) -> bool {
        self.state.threat_counts[color.index()].reaches(Threat::Four)
    }

    /// The side to move's five, open four or fork, if it wins by force.
    pub fn quick_win(&mut self) -> Option<QuickWin> {
        let (us, them) = (self.turn, !self.turn);
        if self.has(us, Threat::Five) {
            let square = self.threat_squares(us, Threat::Five).next()?;
            return Some(QuickWin { square, plies: 1 });
        }
        if self.has(them, Threat::Five) {
            return None;
        }
        if let Some(square) = self.open_fours(us).iter().next() {
            return Some(QuickWin { square, plies: 3 });
        }
        let fork = self.winning_fork(us)?;
        let square = self.forks(us, fork).next()?;
        Some(QuickWin { square, plies: 5 })
    }

    /// The only moves that can answer the waiting side's [`quick_win`](Self::quick_win), or `None`
    /// if it has none. Some of them may be forbidden.
    ///
    /// Against black in renju this leaves out a white stone that makes black's winning point
    /// forbidden from afar, which takes a composed position.
    pub fn defences(&mut self) -> Option<SquareSet> {
        let (us, them) = (self.turn, !self.turn);
        if self.has(them, Threat::Five) {
            return Some(self.five_stoppers());
        }
        let open_fours = self.open_fours(them);
        if !open_fours.is_empty() {
            let counters: SquareSet = self.threat_squares(us, Threat::Four).collect();
            return Some(self.spoilers(&open_fours, Threat::OpenFour).union(&counters));
        }
        let threat = self.winning_fork(them)?;
        let forks = self.forks(them, threat).collect();
        let mut defences = self.spoilers(&forks, threat);
        for square in self.candidates().iter() {
            if self.threat(square, us) >= Threat::ClosedThree {
                defences.insert(square);
            }
        }
        Some(defences)
    }

    /// The defences if there is a threat to meet, and otherwise the candidates.
    pub fn viable_moves(&mut self) -> SquareSet {
        self.defences().unwrap_or_else(|| self.candidates())
    }

    /// The squares where the side to move stops every five of the other side.
    pub fn five_stoppers(&self) -> SquareSet {
        let fives = self.threat_squares(!self.turn, Threat::Five).collect();
        let count = self.state.threat_counts[(!self.turn).index()].count(Threat::Five);
        // Only in caro can a five be stopped from any square but its own.
        if count == 1 && self.rule != Rule::Caro {
            fives
        } else {
            self.spoilers(&fives, Threat::Five)
        }
    }

    fn open_fours(&mut self, color: Color) -> SquareSet {
        if !self.has(color, Threat::OpenFour) {
            return SquareSet::default();
        }
        let squares: SquareSet = self.threat_squares(color, Threat::OpenFour).collect();
        squares.iter().filter(|&square| self.allows(square, color)).collect()
    }

    /// The kind of two-line threat that wins for `color` as the other side has no four to answer
    /// with. In renju, black's follow-up might be forbidden, so that is left to the search.
    fn winning_fork(&self, color: Color) -> Option<Threat> {
        if self.rule.restricts(color) || self.has_four(!color) {
            return None;
        }
        [Threat::FourThree, Threat::DoubleThree].into_iter().find(|&fork| self.has(color, fork))
    }

    /// The squares where `color` makes exactly `fork`.
    fn forks(&self, color: Color, fork: Threat) -> impl Iterator<Item = Square> {
        self.threat_squares(color, fork).filter(move |&square| self.threat(square, color) == fork)
    }

    /// The squares where a stone of the side to move brings each of the other side's `targets`
    /// below `threat`.
    fn spoilers(&self, targets: &SquareSet, threat: Threat) -> SquareSet {
        let Some(first) = targets.iter().next() else { return SquareSet::default() };
        let shapes = self.cell(first).shapes[(!self.turn).index()];
        let on_its_lines =
            (0..4).filter(|&line| shapes.get(line) >= Shape::Three).flat_map(|line| {
                let offsets = self.lines.ray(first, line).vacancies(self.tables.reach);
                offsets.map(move |offset| first.step(line, offset))
            });
        on_its_lines
            .chain([first])
            .filter(|&square| targets.iter().all(|target| self.spoils(square, target, threat)))
            .collect()
    }

    fn spoils(&self, square: Square, target: Square, threat: Threat) -> bool {
        let them = !self.turn;
        let reach = self.tables.reach;
        match target.line_to(square) {
            Some((_, 0)) => true,
            Some((direction, offset)) if offset.abs() <= reach => {
                let window = self.lines.ray(target, direction).window(0, reach);
                let shape = self.tables.shapes(window.with(offset, reach, self.turn))[them.index()];
                let shapes = self.cell(target).shapes[them.index()].with(direction, shape);
                self.tables.pattern(them, shapes).threat() != threat
            }
            _ => false,
        }
    }
}
