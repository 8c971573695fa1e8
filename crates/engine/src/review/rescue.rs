//! Looks for the move that would have held a position, and tests it as hard as an analysis would.

use gomoku_rules::{Point, Position};

use crate::{
    ForcedWin, Limits, Report, Score,
    defences::{Defences, GLANCE_NODES},
    proof::{Findings, Prover},
    score::{is_loss, is_win},
    search::{Budget, Searcher},
    square::SquareSet,
};

/// A position is given up once this many of the search's choices have failed.
const MAX_CANDIDATES: usize = 10;
/// The most that is spent on testing one of them.
const CANDIDATE_NODES: u64 = 500_000;

pub enum Outcome {
    /// No win is found for the opponent after this move.
    Holds(Report),
    /// Every move is refuted.
    Lost(ForcedWin),
    /// No move that holds was found, but nor is the loss proven.
    Hopeless,
}

pub struct Rescue<'a> {
    searcher: &'a Searcher,
    position: &'a Position,
    budget: &'a mut Budget,
    /// What a search for a candidate gets, and the least that its test does.
    look_nodes: u64,
    defences: Defences<'a>,
    /// The moves that lose by the search, with no proof.
    doubtful: SquareSet,
    /// The longest win, from this position, against a move that `defences` did not refute itself.
    longest: Option<ForcedWin>,
}

impl<'a> Rescue<'a> {
    pub fn new(
        searcher: &'a Searcher,
        position: &'a Position,
        budget: &'a mut Budget,
        look_nodes: u64,
    ) -> Self {
        let limits = Limits { nodes: None, ..budget.share(1.0) };
        let defences = Defences::new(position, &searcher.table, limits);
        let doubtful = SquareSet::default();
        Self { searcher, position, budget, look_nodes, defences, doubtful, longest: None }
    }

    /// `favourite` is the search's move, and `known` a win against one move that is proven already.
    pub fn run(mut self, favourite: Option<Point>, known: Option<ForcedWin>) -> Outcome {
        if let Some(win) = known {
            self.rule_out(win);
        }
        // Where all moves lose equally soon, the line starts with the first that was tried.
        if let Some(favourite) = favourite.filter(|&at| self.defences.open().contains(at.into())) {
            self.defences.refute(favourite.into(), GLANCE_NODES);
        }
        self.defences.sift(GLANCE_NODES);

        let outcome = self.find_holding_move().map(Outcome::Holds);
        if outcome.is_none() {
            // Each refutation teaches the solver, so another round may get further.
            while self.sift(2) {}
        }
        self.budget.nodes += self.defences.nodes();
        outcome.unwrap_or_else(|| self.into_loss())
    }

    fn find_holding_move(&mut self) -> Option<Report> {
        for _ in 0..MAX_CANDIDATES {
            let candidate = self.next_candidate()?;
            if let Some(holding) = self.test(candidate) {
                return Some(holding);
            }
            self.sift(16);
        }
        None
    }

    /// The search's choice among the moves that are left. Even one that it sees losing is tested,
    /// for the sake of the proof.
    fn next_candidate(&mut self) -> Option<Report> {
        let untested = self.defences.open().iter().find(|&at| !self.doubtful.contains(at))?;
        let limits = self.budget.share(1.0).nodes(self.look_nodes);
        let excluded = self.defences.refuted().union(&self.doubtful);
        let board = self.searcher.board(self.position);
        let chosen = self.searcher.resume(board, &limits, &excluded);
        // The search leaves out the moves that it takes for no defence at all.
        let dismissed = Report { best: untested.point(), score: Score::LOST, depth: 0, nodes: 0 };
        let candidate = chosen.unwrap_or(dismissed);
        self.budget.nodes += candidate.nodes;
        Some(candidate)
    }

    /// The candidate with the score of a deeper search, unless it loses.
    fn test(&mut self, candidate: Report) -> Option<Report> {
        let point = candidate.best;
        let mut after = self.position.clone();
        after.play(point).ok()?;
        if after.verdict().is_some() {
            return Some(candidate);
        }
        if self.defences.refute(point.into(), self.look_nodes) {
            return None;
        }

        let nodes = (self.nodes_left() * 2 / 3).min(CANDIDATE_NODES).max(self.look_nodes);
        let mut budget = Budget::new(self.budget.share(1.0).nodes(nodes));
        let findings =
            Prover { searcher: self.searcher, position: &after, budget: &mut budget }.seek();
        self.budget.nodes += budget.nodes;
        let Findings { report, forced_win } = findings?;
        if let Some(win) = forced_win.filter(|win| win.winner == after.turn()) {
            self.rule_out(win.preceded_by(point));
            None
        } else if is_win(report.score.0) || is_loss(candidate.score.0) {
            self.doubtful.insert(point.into());
            None
        } else {
            Some(Report { score: -report.score, ..candidate })
        }
    }

    /// Shares this fraction of what is left among the open moves, and says whether any was refuted.
    fn sift(&mut self, divisor: u64) -> bool {
        let open = self.defences.open().len();
        self.defences.sift(self.nodes_left() / divisor / open.max(1) as u64);
        self.defences.open().len() < open
    }

    fn nodes_left(&self) -> u64 {
        let spent = self.budget.nodes + self.defences.nodes();
        self.budget.limits.nodes.unwrap_or(0).saturating_sub(spent)
    }

    fn rule_out(&mut self, win: ForcedWin) {
        self.defences.rule_out(win.moves[0].into());
        if self.longest.as_ref().is_none_or(|longest| win.moves.len() > longest.moves.len()) {
            self.longest = Some(win);
        }
    }

    fn into_loss(self) -> Outcome {
        if !self.defences.open().is_empty() {
            return Outcome::Hopeless;
        }
        let proofs = self.defences.into_proof().into_iter().chain(self.longest);
        proofs.max_by_key(|win| win.moves.len()).map_or(Outcome::Hopeless, Outcome::Lost)
    }
}
