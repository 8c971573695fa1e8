//! The loop over a node's moves: which to skip, which to reduce and which to extend.

use super::{
    Search,
    node::Node,
    table::{Bound, Entry},
};
use crate::{
    pattern::Threat,
    score::{INFINITY, SCALE, WIN, is_decisive, is_loss},
    square::Square,
};

impl Search<'_> {
    pub(super) fn try_moves(
        &mut self,
        mut node: Node,
        stored: Option<Entry>,
        improving: bool,
    ) -> i32 {
        let (us, first_alpha) = (self.board.turn(), node.alpha);
        let (mut best_score, mut best, mut tried) = (-INFINITY, None, 0);

        // The stored move often ends the node before the others are even listed.
        let known = stored.and_then(|entry| entry.best).filter(|&square| {
            self.board.vacant().contains(square) && self.board.allows(square, us)
        });
        if let Some((square, entry)) = known.zip(stored) {
            let depth = node.depth - 1.0 + self.singular_extension(&node, square, entry);
            best_score = self.after(square, node.child(depth));
            best = known.filter(|_| best_score > node.alpha);
            node.alpha = node.alpha.max(best_score);
            tried = 1;
        }

        if best_score < node.beta {
            let mut moves = self.spare_lists.pop().unwrap_or_default();
            moves.fill(&mut self.board, &mut self.accumulator, &self.history);
            let limit = self.params.move_limit(node.depth, improving || node.is_main_line());
            let max_lag = SCALE * (self.params.lag_base + self.params.lag_per_ply * node.depth);
            let mut top_promise = None;
            while best_score < node.beta
                && (tried < limit || is_loss(best_score))
                && let Some((square, promise)) = moves.pop()
            {
                let lag = *top_promise.get_or_insert(promise) - promise;
                if lag as f32 > max_lag && !is_loss(best_score) {
                    break;
                }
                if [known, node.without].contains(&Some(square)) || !self.board.allows(square, us) {
                    continue;
                }
                tried += 1;
                let score = self.try_move(&node, square, tried, lag);
                best_score = best_score.max(score);
                if score > node.alpha {
                    (best, node.alpha) = (Some(square), score);
                } else if node.depth >= 2.0 {
                    self.history.adjust(us, square, -(node.depth as i32));
                }
            }
            self.spare_lists.push(moves);
        }

        if self.budget.is_spent() {
            return 0;
        }
        if tried == 0 {
            let threatened = self.board.defences().is_some() || node.without.is_some();
            return if threatened { node.ply as i32 + 4 - WIN } else { 0 };
        }
        if node.without.is_none() {
            let bound = match best_score {
                score if score >= node.beta => Bound::Lower,
                score if score > first_alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let entry = Entry { best, score: best_score, depth: node.depth as i32, bound };
            self.table.store(self.board.hash(), node.ply, entry);
        }
        if let Some(square) = best {
            self.history.adjust(us, square, (4 * node.depth as i32 + 4).min(60));
        }
        best_score
    }

    /// Searches the move in place `number`, whose promise is `lag` below the best, as cheaply as
    /// will show that it is no better than alpha.
    pub(super) fn try_move(&mut self, node: &Node, square: Square, number: usize, lag: i32) -> i32 {
        let depth = node.depth - 1.0;
        if number == 1 {
            return self.after(square, node.child(depth));
        }
        let reduced = (depth - self.reduction(node, square, number, lag)).max(1.0);
        if reduced < depth {
            let score = self.after(square, node.scout(reduced, true));
            if score <= node.alpha {
                return score;
            }
        }
        let score = self.after(square, node.scout(depth, !node.cut));
        if score > node.alpha && score < node.beta {
            return self.after(square, node.child(depth));
        }
        score
    }

    fn reduction(&self, node: &Node, square: Square, number: usize, lag: i32) -> f32 {
        let us = self.board.turn();
        let mut plies = self.params.lateness(node.depth, number);
        plies += self.params.promise_reduction * (lag as f32 / SCALE).min(6.0);
        if node.is_main_line() {
            plies -= self.params.main_line_relief;
        } else if node.cut {
            plies += self.params.cut_node_reduction;
        }
        if self.board.has(!us, Threat::OpenFour) && self.board.threat(square, !us) < Threat::Four {
            plies += self.params.delaying_four_reduction;
        }
        plies
    }

    /// One ply for a stored move that is much better than every other.
    fn singular_extension(&mut self, node: &Node, square: Square, entry: Entry) -> f32 {
        let trusted = entry.bound != Bound::Upper && entry.depth as f32 >= node.depth - 3.0;
        if node.depth < self.params.singular_depth || !trusted || is_decisive(entry.score) {
            return 0.0;
        }
        let beta = entry.score - (self.params.singular_margin * node.depth) as i32;
        let depth = node.depth / 2.0;
        let others = Node { alpha: beta - 1, beta, depth, without: Some(square), ..*node };
        f32::from(u8::from(self.search(others) < beta))
    }
}
