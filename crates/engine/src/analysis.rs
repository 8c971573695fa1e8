//! The best lines in a position, and a proof where one side wins by force.

use std::cmp::Reverse;

use gomoku_rules::{Point, Position};

use crate::{
    Engine, ForcedWin, Limits, Score,
    defences::Defences,
    proof::{Findings, Prover},
    score::{WIN, win_in},
    search::Budget,
    square::{Square, SquareSet},
};

/// The share of an analysis that may go on the defences to a threat.
const THREAT_SHARE: f32 = 0.25;

/// What the engine makes of a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// At least one line, best first. Each starts with a different move.
    pub lines: Vec<Line>,
    /// A win that holds against every defence, if one was proven.
    pub forced_win: Option<ForcedWin>,
    /// If the other side is proven to win unless it is stopped: the moves after which no win is found
    /// for it, in board order. It is empty if every move loses.
    pub defences: Option<Vec<Point>>,
    /// Whether the other side has just passed, and to draw by passing back is better than any line.
    pub should_pass: bool,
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

/// What the waiting side's threat, if it has one, leaves the side to move.
struct Threat {
    defences: Option<Vec<Point>>,
    /// The moves that are proven to lose.
    refuted: SquareSet,
    /// The proof, if they all do.
    loss: Option<ForcedWin>,
}

impl Engine {
    /// Up to `lines` lines within `limits`, or `None` if the position is decided.
    pub fn analyse(
        &mut self,
        position: &Position,
        lines: usize,
        limits: Limits,
    ) -> Option<Analysis> {
        if position.verdict().is_some() {
            return None;
        }
        self.strongest.keep_table(&limits);
        self.strongest.table.new_generation();
        let mut budget = Budget::new(limits);
        let threat = self.face_threat(position, &mut budget);
        let mut prover = Prover { searcher: &self.strongest, position, budget: &mut budget };
        let mut findings = match threat.loss {
            Some(loss) => Findings { report: prover.search(0.0)?, forced_win: Some(loss) },
            None => prover.seek()?,
        };
        let lines = self.lines(position, lines, &mut findings, &threat.refuted, &mut budget);
        let forced_win = findings.forced_win;
        let is_lost = forced_win.as_ref().is_some_and(|win| win.winner != position.turn());
        let defences = if is_lost { Some(Vec::new()) } else { threat.defences };
        let should_pass = can_draw_by_passing(position) && lines[0].score < Score::default();
        Some(Analysis {
            lines,
            forced_win: forced_win.filter(|_| !should_pass),
            defences,
            should_pass,
            depth: findings.report.depth,
            nodes: budget.nodes,
        })
    }

    fn face_threat(&self, position: &Position, budget: &mut Budget) -> Threat {
        let mut tested = Defences::new(position, &self.strongest.table, budget.share(THREAT_SHARE));
        let defences = tested.against_threat();
        budget.nodes += tested.nodes();
        Threat { defences, refuted: *tested.refuted(), loss: tested.into_proof() }
    }

    /// Up to `count` lines, best first. A `refuted` move gets one only when no other is left.
    fn lines(
        &mut self,
        position: &Position,
        count: usize,
        findings: &mut Findings,
        refuted: &SquareSet,
        budget: &mut Budget,
    ) -> Vec<Line> {
        let count = count.max(1);
        let proven = findings.forced_win.as_ref().map(|ForcedWin { winner, moves }| {
            let score = Score(win_in(moves.len() as i32));
            Line {
                moves: moves.clone(),
                score: if *winner == position.turn() { score } else { -score },
            }
        });
        // No line is better than a proof allows.
        let mut ceiling = proven.as_ref().map_or(Score(WIN), |line| line.score);
        let mut lines = Vec::from_iter(proven);
        while lines.len() < count {
            let taken: SquareSet = lines.iter().map(|line| Square::from(line.moves[0])).collect();
            let limits = budget.share(1.0 / (count - lines.len()) as f32);
            let mut search =
                |excluded| self.strongest.run(self.strongest.board(position), &limits, excluded);
            let unpromising = taken.union(refuted);
            let Some(mut report) = search(&unpromising).or_else(|| search(&taken)) else { break };
            budget.nodes += report.nodes;

            let earlier = &findings.report;
            if lines.is_empty()
                && report.depth < earlier.depth
                && !refuted.contains(earlier.best.into())
            {
                report = earlier.clone();
            }
            findings.report.depth = earlier.depth.max(report.depth);
            if refuted.contains(report.best.into()) {
                report.score = report.score.min(Score::LOST);
            }
            let moves = self.principal_variation(position, report.best);
            let score = report.score.min(ceiling);
            lines.push(Line { moves, score });
            // First moves come from the centre outwards, as no search can tell them apart.
            if position.board().stones().next().is_none() {
                ceiling = score;
            }
        }
        // A later search has the earlier ones' table to build on, and may find a better move.
        lines.sort_by_key(|line| Reverse(line.score));
        lines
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

fn can_draw_by_passing(position: &Position) -> bool {
    position.passes().last().is_some_and(|pass| pass.after == position.moves().len())
}
