//! Iterative deepening over the moves at the root.

mod budget;
mod correction;
mod eval_cache;
mod history;
mod limits;
mod move_loop;
mod move_picker;
mod node;
mod params;
mod pvs;
mod quiescence;
mod searcher;
mod transposition;
#[cfg(feature = "training")]
mod tunable;

use std::cmp::Reverse;

pub use budget::Budget;
use correction::Corrections;
use eval_cache::EvalCache;
use gomoku_rules::Point;
use history::History;
pub use limits::{Limits, Stop};
use move_loop::Candidate;
use move_picker::MovePicker;
use node::Node;
pub use params::Params;
use params::{ASPIRATION_DEPTH, MAX_DEPTH, MAX_PLY};
#[cfg(feature = "training")]
pub use quiescence::find_vcf;
pub use searcher::Searcher;
pub use transposition::{Bound, Entry, TranspositionTable};
#[cfg(feature = "training")]
pub use tunable::Tunable;

use crate::{
    board::{Board, QuickWin},
    eval::{self, Accumulator, Evaluation, ScoredMove},
    pattern::Threat,
    score::{INFINITY, Score, is_decisive, is_loss, win_in},
    square::{Square, SquareSet},
};

/// What a search found.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The move to play. It is legal.
    pub best: Point,
    /// The position's worth to the side to move.
    pub score: Score,
    /// The last depth searched in full.
    pub depth: u8,
    /// How many positions were visited.
    pub nodes: u64,
}

struct RootMove {
    square: Square,
    policy: i32,
    /// Added to the move's score, so that play varies.
    noise: i32,
}

/// One thread's search of one position.
struct Search<'a> {
    board: Board,
    accumulator: Accumulator,
    table: &'a TranspositionTable,
    eval_cache: EvalCache,
    params: Params,
    budget: Budget,
    history: History,
    corrections: Corrections,
    /// For each ply of the present line, with its score corrected.
    evaluations: [Evaluation; MAX_PLY],
    spare_pickers: Vec<MovePicker>,
}

impl<'a> Search<'a> {
    fn new(board: Board, table: &'a TranspositionTable, params: Params, limits: Limits) -> Self {
        Self {
            eval_cache: EvalCache::new(limits.nodes),
            budget: Budget::new(limits),
            accumulator: Accumulator::new(board.model(), board.size()),
            board,
            table,
            history: History::new(&params),
            corrections: Corrections::new(params.correction_weight),
            params,
            evaluations: [Evaluation::default(); MAX_PLY],
            spare_pickers: Vec::new(),
        }
    }

    /// Searches until the limits are reached. The `excluded` moves are left out, and `noise` gives a
    /// bonus for each move in turn.
    fn run(mut self, excluded: &SquareSet, noise: &mut dyn FnMut() -> i32) -> Option<Report> {
        if let Some(QuickWin { square, plies }) = self.board.quick_win() {
            // With a five at hand, no other move is worth showing.
            if plies == 1 && !excluded.is_empty() {
                return None;
            }
            if !excluded.contains(square) {
                let score = Score(win_in(plies));
                return Some(Report { best: square.point(), score, depth: 1, nodes: 1 });
            }
        }
        let mut moves = self.root_moves(excluded, noise);
        if moves.is_empty() {
            return None;
        }
        Some(self.iterative_deepening(&mut moves))
    }

    fn iterative_deepening(&mut self, moves: &mut [RootMove]) -> Report {
        let max_depth = self.budget.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        self.evaluations[0] = self.evaluate();
        let mut score = self.evaluations[0].score;
        let mut completed_depth = 0;
        let mut decisive_iterations = 0;
        for depth in 1..=max_depth {
            score = self.aspiration_search(moves, depth, score);
            if self.budget.is_spent() {
                break;
            }
            completed_depth = depth;
            // A few more iterations often find a shorter win or a longer defence.
            decisive_iterations = if is_decisive(score) { decisive_iterations + 1 } else { 0 };
            if decisive_iterations > 3 {
                break;
            }
        }
        let best = &moves[0];
        Report {
            best: best.square.point(),
            score: Score(shift_estimate(score, -best.noise)),
            depth: completed_depth,
            nodes: self.budget.nodes,
        }
    }

    fn evaluate(&mut self) -> Evaluation {
        eval::evaluate(&self.board, &mut self.accumulator)
    }

    /// The moves to search, in the policy's order.
    fn root_moves(
        &mut self,
        excluded: &SquareSet,
        noise: &mut dyn FnMut() -> i32,
    ) -> Vec<RootMove> {
        let squares = self.root_squares().iter().filter(|&square| !excluded.contains(square));
        let squares = if self.board.last_move().is_some() {
            squares.collect()
        } else {
            // No search is deep enough to tell first moves apart, and the centre has the most room.
            let middle = usize::from(self.board.size().get() / 2);
            let off_centre = |at: &Square| at.x().abs_diff(middle) + at.y().abs_diff(middle);
            squares.min_by_key(off_centre).into_iter().collect()
        };
        let mut scored = Vec::new();
        eval::score_moves(&self.board, &mut self.accumulator, &squares, &mut scored);
        let root_move = |scored: ScoredMove| RootMove {
            square: scored.square(),
            policy: scored.policy(),
            noise: noise(),
        };
        let mut moves: Vec<_> = scored.into_iter().map(root_move).collect();
        moves.sort_by_key(|root| Reverse(root.policy + root.noise));
        moves
    }

    /// The legal moves worth a search. In a lost position they at least block something.
    fn root_squares(&mut self) -> SquareSet {
        let board = &mut self.board;
        let us = board.turn();
        let urgent = if board.has(!us, Threat::Five) { Threat::Five } else { Threat::DoubleThree };
        let choices = [
            board.viable_moves(),
            board.threat_squares(!us, urgent).collect(),
            board.candidates(),
            *board.vacant(),
        ];
        choices
            .iter()
            .map(|squares| squares.iter().filter(|&square| board.allows(square, us)).collect())
            .find(|legal: &SquareSet| !legal.is_empty())
            .unwrap_or_default()
    }

    /// Searches to `depth` in an aspiration window around `score`, which widens until the result
    /// fits it. Gives the newest score that it has.
    fn aspiration_search(&mut self, moves: &mut [RootMove], depth: u8, mut score: i32) -> i32 {
        let mut margin = if depth >= ASPIRATION_DEPTH && !is_decisive(score) {
            (self.params.aspiration_window as i32).max(1)
        } else {
            2 * INFINITY
        };
        let mut alpha = (score - margin).max(-INFINITY);
        let mut beta = (score + margin).min(INFINITY);
        while let Some(found) = self.search_root(moves, Node::root(alpha, beta, depth.into())) {
            score = found;
            if self.budget.is_spent() || (alpha < score && score < beta) {
                break;
            }
            margin = if is_decisive(score) { 2 * INFINITY } else { 2 * margin };
            if score <= alpha {
                alpha = (score - margin).max(-INFINITY);
            } else {
                beta = (score + margin).min(INFINITY);
            }
        }
        score
    }

    /// Brings the best move to the front. Gives no score if time ran out before one was known.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Option<i32> {
        let first_alpha = node.alpha;
        let move_limit = 2 * self.params.move_limit(node.depth, true) + 8;
        let mut best_score = -INFINITY;
        for index in 0..moves.len() {
            if best_score >= node.beta || (index >= move_limit && !is_loss(best_score)) {
                break;
            }
            let RootMove { square, noise, .. } = moves[index];
            let alpha = shift_estimate(node.alpha, -noise);
            let beta = shift_estimate(node.beta, -noise);
            let candidate = Candidate { square, number: index + 1, policy_gap: 0 };
            let score = self.search_move(&Node { alpha, beta, ..node }, candidate);
            if self.budget.is_spent() {
                return (best_score > first_alpha).then_some(best_score);
            }
            let score = shift_estimate(score, noise);
            best_score = best_score.max(score);
            if score > node.alpha {
                node.alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(best_score)
    }
}

/// Adds `change` to an estimate, and leaves a forced result as it is.
const fn shift_estimate(score: i32, change: i32) -> i32 {
    if is_decisive(score) { score } else { score + change }
}
