//! The analysis of a position in a game, whose opening may restrict the next stone.

use std::cmp::Reverse;

use gomoku_rules::{
    Position, Symmetries,
    referee::{Game, OpeningStep},
};

use crate::{
    Analysis, Engine, Limits, Line, Report,
    restriction::Restriction,
    search::Budget,
    square::{Square, SquareSet},
};

impl Engine {
    /// [Analyses](Self::analyse) `game` as it stood after `ply` moves, or as it stands if it has no
    /// more than that.
    ///
    /// While an opening with zones or proposals is under way, nothing is proven, and each line is one
    /// point that the opening allows. Points to propose are not symmetric. Points to select from come
    /// best first for the seat that selects, and so worst first for the side to move.
    pub fn hint(
        &mut self,
        game: &Game,
        ply: usize,
        lines: usize,
        limits: Limits,
    ) -> Option<Analysis> {
        let mut position = game.position().clone();
        while position.moves().len() > ply {
            position.undo();
        }
        match Restriction::at(game, position.moves().len()) {
            Some(restriction) => self.rank_points(&position, &restriction, lines.max(1), limits),
            None => self.analyse(&position, lines, limits),
        }
    }

    fn rank_points(
        &mut self,
        position: &Position,
        restriction: &Restriction,
        count: usize,
        limits: Limits,
    ) -> Option<Analysis> {
        self.strongest.keep_table(&limits);
        let mut budget = Budget::new(limits);
        let symmetries = Symmetries::of(position.board());
        let wanted = match restriction.step {
            OpeningStep::Select { points, .. } => points.len(),
            _ => count,
        };

        let mut excluded = restriction.barred;
        let mut reports = Vec::new();
        while reports.len() < wanted {
            let limits = budget.share(1.0 / (wanted - reports.len()) as f32);
            let Some(report) = self.best_point(position, &excluded, &limits) else { break };
            budget.nodes += report.nodes;
            excluded.insert(report.best.into());
            if matches!(restriction.step, OpeningStep::Propose { .. }) {
                let twins = symmetries.twins(report.best).map(Square::from);
                excluded = excluded.union(&twins.collect());
            }
            reports.push(report);
        }

        reports.sort_by_key(|report| Reverse(report.score));
        if restriction.is_selection() {
            reports.reverse();
        }
        reports.truncate(count);
        let line = |report: &Report| Line { moves: vec![report.best], score: report.score };
        Some(Analysis {
            lines: reports.iter().map(line).collect(),
            forced_win: None,
            defences: None,
            should_pass: false,
            depth: reports.first()?.depth,
            nodes: budget.nodes,
        })
    }

    fn best_point(
        &mut self,
        position: &Position,
        excluded: &SquareSet,
        limits: &Limits,
    ) -> Option<Report> {
        let searcher = &mut self.strongest;
        searcher.run(searcher.board(position), limits, excluded).or_else(|| {
            // The search tries only points near a stone, and a proposal may be anywhere.
            let distant = position.legal_moves().find(|&at| !excluded.contains(at.into()))?;
            let mut board = searcher.board(position);
            board.play(distant.into());
            let reply = searcher.run(board, limits, &SquareSet::default())?;
            Some(Report { best: distant, score: -reply.score, ..reply })
        })
    }
}
