//! Looks for a forced win for either side, with the search and the solver in turn.

use gomoku_rules::{Color, Point, Position};

use crate::{
    Report,
    eval::Model,
    score::is_loss,
    search::{Bound, Budget, Entry, Searcher},
    solver::Solver,
    square::{Square, SquareSet},
};

/// A proven win.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins, which need not be the side to move.
    pub winner: Color,
    /// Legal moves from the side to move on, up to the five.
    pub moves: Vec<Point>,
}

impl ForcedWin {
    pub(crate) fn new(winner: Color, line: Vec<Square>) -> Self {
        Self { winner, moves: line.into_iter().map(Square::point).collect() }
    }

    /// The same win, from the position before the move on `point`.
    pub(crate) fn preceded_by(&self, point: Point) -> Self {
        Self { winner: self.winner, moves: [&[point], &self.moves[..]].concat() }
    }
}

/// What the search and the solver have found between them.
pub struct Findings {
    pub report: Report,
    pub forced_win: Option<ForcedWin>,
}

/// Works on one position that is not decided. Each `share` is of what is left of the budget.
pub struct Prover<'a> {
    pub searcher: &'a Searcher,
    pub position: &'a Position,
    pub budget: &'a mut Budget,
}

impl<'a> Prover<'a> {
    /// Lets the solver and the search take turns, as a win that the search sees guides the proof.
    /// Most stages use little of their share.
    pub fn seek(&mut self) -> Option<Findings> {
        let us = self.position.turn();
        let mut report = self.search(0.0)?;
        let mut proof = self.prove(us, Solver::solve_vcf, 0.8);
        if proof.is_none() {
            report = self.search_for_hints(0.03)?;
        }
        if proof.is_none() && !report.score.is_decisive() {
            proof = self.prove(us, Solver::solve_if_likely, 0.9);
        }
        if proof.is_none() && !report.score.is_decisive() {
            report = self.search_for_hints(0.6)?;
        }
        if proof.is_none() && report.score.is_decisive() {
            let winner = if is_loss(report.score.0) { !us } else { us };
            proof = self.prove(winner, Solver::solve, 1.0);
        }
        Some(Findings { report, forced_win: proof })
    }

    pub fn search(&mut self, share: f32) -> Option<Report> {
        let board = self.searcher.board(self.position);
        let limits = self.budget.share(share);
        let report = self.searcher.resume(board, &limits, &SquareSet::default())?;
        self.budget.nodes += report.nodes;
        Some(report)
    }

    /// Searches, and leaves the result in the table, where the solver looks for it.
    fn search_for_hints(&mut self, share: f32) -> Option<Report> {
        let report = self.search(share)?;
        let entry = Entry {
            best: Some(report.best.into()),
            score: report.score.0,
            depth: report.depth.into(),
            bound: Bound::Exact,
        };
        self.searcher.table.store(self.searcher.board(self.position).hash(), 0, entry);
        Some(report)
    }

    pub fn prove(
        &mut self,
        winner: Color,
        method: fn(&mut Solver<'a>) -> Option<Vec<Square>>,
        share: f32,
    ) -> Option<ForcedWin> {
        let limits = self.budget.share(share);
        let mut solver =
            Solver::new(self.position, winner, Model::guide(), &self.searcher.table, limits);
        let line = method(&mut solver);
        self.budget.nodes += solver.budget.nodes;
        Some(ForcedWin::new(winner, line?))
    }
}
