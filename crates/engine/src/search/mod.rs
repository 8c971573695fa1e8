//! Iterative deepening over the moves at the root.

mod branch;
mod fours;
mod limits;
mod moves;
mod node;
mod params;
mod table;

use gomoku_rules::Point;
pub use limits::{Budget, Limits, Stop};
use moves::{History, MoveList};
use node::Node;
pub use params::Params;
use params::{ASPIRATION_DEPTH, MAX_DEPTH, MAX_PLY};
pub use table::{Bound, Entry, Table};

use crate::{
    board::{Board, QuickWin},
    eval::{self, Accumulator, ScoredMove},
    pattern::Threat,
    score::{INFINITY, Score, WIN, is_decisive, is_loss},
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
    promise: i32,
    /// Added to the move's score, so that play varies.
    bias: i32,
}

pub struct Search<'a> {
    board: Board,
    accumulator: Accumulator,
    table: &'a Table,
    params: Params,
    budget: Budget,
    history: History,
    /// The static score at each ply of the present line.
    statics: [i32; MAX_PLY],
    spare_lists: Vec<MoveList>,
}

impl<'a> Search<'a> {
    pub fn new(board: Board, table: &'a Table, params: Params, limits: Limits) -> Self {
        Self {
            budget: Budget::new(limits),
            accumulator: Accumulator::new(board.model(), board.size()),
            board,
            table,
            history: History::new(params.history_weight),
            params,
            statics: [0; MAX_PLY],
            spare_lists: Vec::new(),
        }
    }

    /// Searches until the limits are reached. The `excluded` moves are left out, and `bias` gives a
    /// bonus for each move in turn.
    pub fn run(mut self, excluded: &SquareSet, mut bias: impl FnMut() -> i32) -> Option<Report> {
        let quick = self.board.quick_win();
        // With a five at hand, no other move is worth showing.
        if quick.is_some_and(|win| win.plies == 1) && *excluded != SquareSet::default() {
            return None;
        }
        if let Some(QuickWin { square, plies }) = quick
            && !excluded.contains(square)
        {
            let score = Score(WIN - plies);
            return Some(Report { best: square.point(), score, depth: 1, nodes: 1 });
        }
        let (squares, mut promises) = (self.root_moves(), Vec::new());
        let squares = squares.iter().filter(|&square| !excluded.contains(square));
        // No search is deep enough to tell first moves apart, and the centre has the most room.
        let middle = usize::from(self.board.size().get() / 2);
        let off_centre =
            |square: &Square| square.x().abs_diff(middle) + square.y().abs_diff(middle);
        let squares = match self.board.last_move() {
            Some(_) => squares.collect(),
            None => squares.min_by_key(off_centre).into_iter().collect(),
        };
        eval::score_moves(&self.board, &mut self.accumulator, &squares, &mut promises);
        let root =
            |ScoredMove { square, policy }| RootMove { square, promise: policy, bias: bias() };
        let mut moves: Vec<_> = promises.into_iter().map(root).collect();
        moves.sort_by_key(|root| -root.promise - root.bias);
        moves.first()?;

        self.statics[0] = self.evaluate();
        let (mut score, mut completed, mut decided) = (self.statics[0], 0, 0);
        for depth in 1..=self.budget.limits.depth.unwrap_or(MAX_DEPTH).min(MAX_DEPTH) {
            self.deepen(&mut moves, depth, &mut score);
            if self.budget.is_spent() {
                break;
            }
            completed = depth;
            // A few more rounds often find a shorter win or a longer defence.
            decided = if is_decisive(score) { decided + 1 } else { 0 };
            if decided > 3 {
                break;
            }
        }
        let score = Score(if is_decisive(score) { score } else { score - moves[0].bias });
        Some(Report {
            best: moves[0].square.point(),
            score,
            depth: completed,
            nodes: self.budget.nodes,
        })
    }

    fn evaluate(&mut self) -> i32 {
        eval::evaluate(&self.board, &mut self.accumulator)
    }

    /// The legal moves worth a search. In a lost position they at least block something.
    fn root_moves(&mut self) -> SquareSet {
        let board = &mut self.board;
        let us = board.turn();
        let urgent = if board.has(!us, Threat::Five) { Threat::Five } else { Threat::DoubleThree };
        let choices = [
            board.defences().unwrap_or_else(|| board.candidates()),
            board.threat_squares(!us, urgent).collect(),
            board.candidates(),
            *board.vacant(),
        ];
        choices
            .iter()
            .map(|squares| squares.iter().filter(|&square| board.allows(square, us)).collect())
            .find(|legal| *legal != SquareSet::default())
            .unwrap_or_default()
    }

    /// Searches to `depth` in a window around `score`, which widens until the result fits it.
    fn deepen(&mut self, moves: &mut [RootMove], depth: u8, score: &mut i32) {
        let narrow = depth >= ASPIRATION_DEPTH && !is_decisive(*score);
        let mut margin =
            if narrow { (self.params.aspiration_window as i32).max(1) } else { 2 * INFINITY };
        let (mut alpha, mut beta) = (*score - margin, *score + margin);
        loop {
            (alpha, beta) = (alpha.max(-INFINITY), beta.min(INFINITY));
            let node = Node { alpha, beta, depth: depth.into(), ply: 0, cut: false, without: None };
            let Some(found) = self.search_root(moves, node) else { return };
            *score = found;
            margin = if is_decisive(found) { 2 * INFINITY } else { 2 * margin };
            match found {
                _ if self.budget.is_spent() => return,
                _ if found <= alpha => alpha = found - margin,
                _ if found >= beta => beta = found + margin,
                _ => return,
            }
        }
    }

    /// Brings the best move to the front. Gives no score if time ran out before one was known.
    fn search_root(&mut self, moves: &mut [RootMove], mut node: Node) -> Option<i32> {
        let (mut best, first_alpha) = (-INFINITY, node.alpha);
        let limit = 2 * self.params.move_limit(node.depth, true) + 8;
        for index in 0..moves.len() {
            if best >= node.beta || index >= limit && !is_loss(best) {
                break;
            }
            let RootMove { square, bias, .. } = moves[index];
            let shift = |bound: i32| if is_decisive(bound) { bound } else { bound - bias };
            let window = Node { alpha: shift(node.alpha), beta: shift(node.beta), ..node };
            let score = self.try_move(&window, square, index + 1, 0);
            if self.budget.is_spent() {
                return (best > first_alpha).then_some(best);
            }
            let score = if is_decisive(score) { score } else { score + bias };
            best = best.max(score);
            if score > node.alpha {
                node.alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Some(best)
    }
}
