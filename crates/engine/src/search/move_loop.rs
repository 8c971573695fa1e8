//! The loop over a node's moves: which to prune, which to reduce and which to extend.

use super::{
    Search,
    node::Node,
    transposition::{Bound, Entry},
};
use crate::{
    pattern::Threat,
    score::{INFINITY, SCALE, is_decisive, is_loss, loss_in},
    square::Square,
};

/// The policy gap, in log-odds, beyond which a move is reduced no further.
const MAX_REDUCED_GAP: f32 = 6.0;
/// The deficit, in score points, beyond which a node is pruned and reduced no further.
const MAX_DEFICIT: i32 = 500;
/// The depth above which a node is reduced once alpha has risen.
const ALPHA_RAISE_DEPTH: f32 = 3.0;

/// A move, and its standing among its node's moves.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    /// Its place among those that are searched, from 1.
    pub number: usize,
    /// How far its policy is below the first move's.
    pub policy_gap: i32,
}

/// What the moves that a node has searched so far come to.
struct Progress {
    searched: usize,
    best_score: i32,
    /// The move that raised alpha last.
    best_move: Option<Square>,
}

impl Progress {
    fn record(&mut self, node: &mut Node, square: Square, score: i32) {
        self.searched += 1;
        self.best_score = self.best_score.max(score);
        if score > node.alpha {
            node.alpha = score;
            self.best_move = Some(square);
        }
    }
}

impl Search<'_> {
    pub(super) fn search_moves(&mut self, mut node: Node, tt_entry: Option<Entry>) -> i32 {
        let us = self.board.turn();
        let mut progress = Progress { searched: 0, best_score: -INFINITY, best_move: None };

        // The table's move often ends the node before the others are even listed.
        let mut tt_move = None;
        if let Some(entry) = tt_entry
            && let Some(square) = entry.best
            && self.board.vacant().contains(square)
            && self.board.allows(square, us)
        {
            tt_move = Some(square);
            let depth = node.depth - 1.0 + self.singular_extension(&node, square, entry);
            let score = self.search_child(node.child(square, depth));
            progress.record(&mut node, square, score);
        }
        if progress.best_score < node.beta {
            self.search_listed_moves(&mut node, tt_move, &mut progress);
        }

        if self.budget.is_spent() {
            return 0;
        }
        if progress.searched == 0 {
            let is_lost = self.board.defences().is_some() || node.excluded.is_some();
            return if is_lost { loss_in(node.ply as i32 + 4) } else { 0 };
        }
        self.remember(&node, &progress);
        progress.best_score
    }

    /// Searches the moves besides `tt_move` in the policy's order, until one fails high.
    fn search_listed_moves(
        &mut self,
        node: &mut Node,
        tt_move: Option<Square>,
        progress: &mut Progress,
    ) {
        let us = self.board.turn();
        let is_hopeful = self.is_improving(node.ply) || node.is_pv();
        let move_limit = self.params.move_limit(node.depth, is_hopeful);
        let max_gap = self.params.max_policy_gap(node.depth)
            - self.params.policy_gap_deficit * self.deficit(node);

        let mut picker = self.spare_pickers.pop().unwrap_or_default();
        picker.fill(&mut self.board, &mut self.accumulator, &self.history);
        let mut best_policy = None;
        while progress.best_score < node.beta {
            // Nothing is pruned until one move is known not to lose.
            let may_prune = !is_loss(progress.best_score);
            if may_prune && progress.searched >= move_limit {
                break;
            }
            let Some(next) = picker.pop() else { break };
            let square = next.square();
            let policy_gap = *best_policy.get_or_insert(next.policy()) - next.policy();
            if may_prune && policy_gap as f32 > max_gap {
                break;
            }
            if [tt_move, node.excluded].contains(&Some(square)) || !self.board.allows(square, us) {
                continue;
            }
            let candidate = Candidate { square, number: progress.searched + 1, policy_gap };
            let score = self.search_move(node, candidate);
            if score <= node.alpha && node.depth >= 2.0 {
                self.history.penalise(&self.board, square, node.depth);
            }
            if node.alpha < score && score < node.beta && node.depth > ALPHA_RAISE_DEPTH {
                node.depth -= self.params.alpha_raise_reduction;
            }
            progress.record(node, square, score);
        }
        self.spare_pickers.push(picker);
    }

    /// Leaves a finished node's result in the transposition table and the histories.
    fn remember(&mut self, node: &Node, progress: &Progress) {
        let &Progress { best_score: score, best_move: best, .. } = progress;
        if node.excluded.is_none() {
            let bound = match best {
                None => Bound::Upper,
                Some(_) if score >= node.beta => Bound::Lower,
                Some(_) => Bound::Exact,
            };
            let entry = Entry { best, score, depth: node.depth as i32, bound };
            self.table.store(self.board.hash(), node.ply, entry);
            let static_eval = self.evaluations[node.ply].score;
            self.corrections.update(static_eval, node.last_move, self.board.turn(), entry);
        }
        if let Some(square) = best {
            self.history.reward(&self.board, square, node.depth);
        }
    }

    /// Searches a move as cheaply as will show that it is no better than alpha.
    pub(super) fn search_move(&mut self, node: &Node, candidate: Candidate) -> i32 {
        let square = candidate.square;
        let depth = node.depth - 1.0;
        if candidate.number == 1 {
            return self.search_child(node.child(square, depth));
        }
        let reduced = (depth - self.reduction(node, candidate)).max(self.params.lmr_floor);
        if reduced < depth {
            let score = self.search_child(node.zero_window_child(square, reduced, true));
            if score <= node.alpha {
                return score;
            }
        }
        let score = self.search_child(node.zero_window_child(square, depth, !node.is_cut));
        if score > node.alpha && score < node.beta {
            return self.search_child(node.child(square, depth));
        }
        score
    }

    /// The late move reduction (LMR), in plies.
    fn reduction(&self, node: &Node, candidate: Candidate) -> f32 {
        let params = &self.params;
        let (us, them) = (self.board.turn(), !self.board.turn());
        let mut plies = params.late_move_reduction(node.depth, candidate.number);
        plies += params.lmr_policy_gap * (candidate.policy_gap as f32 / SCALE).min(MAX_REDUCED_GAP);
        plies += params.lmr_deficit * self.deficit(node) / SCALE;
        if node.is_pv() {
            plies -= params.lmr_pv_relief;
        } else if node.is_cut {
            plies += params.lmr_cut_node;
        }
        if !self.is_improving(node.ply) {
            plies -= params.lmr_worsening_relief;
        }
        let threat = self.board.threat(candidate.square, us);
        if threat >= Threat::Four {
            plies += params.lmr_four;
        } else if threat >= Threat::Three {
            plies -= params.lmr_three_relief;
        }
        if self.board.has(them, Threat::OpenFour) {
            plies -= params.lmr_defence_relief;
            if self.board.threat(candidate.square, them) < Threat::Four {
                plies += params.lmr_delaying_four;
            }
        }
        plies
    }

    /// How far the static score is below alpha, in score points.
    fn deficit(&self, node: &Node) -> f32 {
        (node.alpha - self.evaluations[node.ply].score).clamp(0, MAX_DEFICIT) as f32
    }

    /// One ply for the table's move, if it is much better than every other.
    fn singular_extension(&mut self, node: &Node, square: Square, entry: Entry) -> f32 {
        let is_trusted = entry.bound != Bound::Upper && entry.depth as f32 >= node.depth - 3.0;
        if node.depth < self.params.singular_depth || !is_trusted || is_decisive(entry.score) {
            return 0.0;
        }
        let beta = entry.score - (self.params.singular_margin * node.depth) as i32;
        let depth = node.depth / 2.0;
        let others = Node { alpha: beta - 1, beta, depth, excluded: Some(square), ..*node };
        if self.search(others) < beta { 1.0 } else { 0.0 }
    }
}
