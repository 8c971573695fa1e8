//! The best lines in a position, and a proof where one side wins by force.

use gomoku_rules::{Color, Point, Position};

use crate::{
    Engine, Limits, Report, Score,
    eval::Model,
    score::{is_loss, win_in},
    search::{Bound, Budget, Entry},
    solver::Solver,
    square::{Square, SquareSet},
};

/// What the engine makes of a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// At least one line, best first. Each starts with a different move.
    pub lines: Vec<Line>,
    /// A win that holds against every defence, if one was proven.
    pub forced_win: Option<ForcedWin>,
    /// The last depth searched in full.
    pub depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}

/// A move and the play that is expected to follow it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Legal moves, at least one, starting with the side to move.
    pub moves: Vec<Point>,
    /// The line's worth to the side to move.
    pub score: Score,
}

/// A proven win.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ForcedWin {
    /// Who wins, which need not be the side to move.
    pub winner: Color,
    /// Legal moves from the side to move on, up to the five.
    pub moves: Vec<Point>,
}

/// What the search and the solver have found between them.
struct Findings {
    report: Report,
    forced_win: Option<ForcedWin>,
}

impl Engine {
    /// Up to `lines` lines within `limits`, or `None` if the position is decided.
    pub fn analyse(
        &mut self,
        position: &Position,
        lines: usize,
        limits: Limits,
    ) -> Option<Analysis> {
        let mut budget = Budget::new(limits);
        let us = position.turn();
        let Findings { report: searched, forced_win } = self.seek_proof(position, &mut budget)?;
        let mut analysis =
            Analysis { lines: Vec::new(), forced_win, depth: searched.depth, nodes: 0 };
        if let Some(ForcedWin { winner, moves }) = &analysis.forced_win {
            let score = Score(win_in(moves.len() as i32));
            analysis.lines.push(Line {
                moves: moves.clone(),
                score: if *winner == us { score } else { -score },
            });
        }
        while analysis.lines.len() < lines.max(1) {
            let taken: SquareSet =
                analysis.lines.iter().map(|line| Square::from(line.moves[0])).collect();
            let limits = budget.share(1.0 / (lines.max(1) - analysis.lines.len()) as f32);
            let board = self.strongest.board(position);
            let Some(mut report) = self.strongest.run(board, &limits, &taken, || 0) else { break };
            budget.nodes += report.nodes;
            if analysis.lines.is_empty() && report.depth < searched.depth {
                report = searched.clone();
            }
            analysis.depth = analysis.depth.max(report.depth);
            // No line is better than a proof allows, or than the one that was found before it.
            let score =
                analysis.lines.last().map_or(report.score, |better| better.score.min(report.score));
            analysis
                .lines
                .push(Line { moves: self.principal_variation(position, report.best), score });
        }
        Some(Analysis { nodes: budget.nodes, ..analysis })
    }

    /// Lets the solver and the search take turns, as a win that the search sees guides the proof.
    /// Each stage has a share of what the ones before it have left, and most use little of theirs.
    fn seek_proof(&mut self, position: &Position, budget: &mut Budget) -> Option<Findings> {
        let us = position.turn();
        let mut report = self.search_with(position, budget, 0.0)?;
        let mut proof = self.prove(position, us, Solver::solve_vcf, budget, 0.8);
        if proof.is_none() {
            report = self.search_for_hints(position, budget, 0.03)?;
        }
        if proof.is_none() && !report.score.is_decisive() {
            proof = self.prove(position, us, Solver::solve_if_likely, budget, 0.9);
        }
        if proof.is_none() && !report.score.is_decisive() {
            report = self.search_for_hints(position, budget, 0.6)?;
        }
        if proof.is_none() && report.score.is_decisive() {
            let winner = if is_loss(report.score.0) { !us } else { us };
            proof = self.prove(position, winner, Solver::solve, budget, 1.0);
        }
        Some(Findings { report, forced_win: proof })
    }

    /// Searches with a share of what is left of `budget`.
    pub(crate) fn search_with(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        share: f32,
    ) -> Option<Report> {
        let report = self.search(position, budget.share(share))?;
        budget.nodes += report.nodes;
        Some(report)
    }

    /// The same, and leaves the result in the table, where the solver looks for it.
    fn search_for_hints(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        share: f32,
    ) -> Option<Report> {
        let report = self.search_with(position, budget, share)?;
        let entry = Entry {
            best: Some(report.best.into()),
            score: report.score.0,
            depth: report.depth.into(),
            bound: Bound::Exact,
        };
        self.strongest.table.store(self.strongest.board(position).hash(), 0, entry);
        Some(report)
    }

    fn prove<'a>(
        &'a self,
        position: &Position,
        winner: Color,
        method: fn(&mut Solver<'a>) -> Option<Vec<Square>>,
        budget: &mut Budget,
        share: f32,
    ) -> Option<ForcedWin> {
        let mut solver = Solver::new(
            position,
            winner,
            Model::guide(),
            &self.strongest.table,
            budget.share(share),
        );
        let line = method(&mut solver);
        budget.nodes += solver.budget.nodes;
        Some(ForcedWin { winner, moves: line?.into_iter().map(Square::point).collect() })
    }

    /// The principal variation: `first`, and then what is forced or is in the table.
    fn principal_variation(&self, position: &Position, first: Point) -> Vec<Point> {
        let mut board = self.strongest.board(position);
        let mut position = position.clone();
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next
            && position.play(point).is_ok()
        {
            line.push(point);
            board.play(point.into());
            let forced = board
                .quick_win()
                .map(|win| win.square)
                .or_else(|| board.five_stoppers().iter().next());
            next = forced
                .or_else(|| self.strongest.table.probe(board.hash(), 0)?.best)
                .map(Square::point);
        }
        line
    }
}
