//! One node of the principal variation search (PVS): what can end it before any move is tried.

use gomoku_rules::Color;

use super::{Search, eval_cache::Quiet, node::Node, params::MAX_PLY, transposition::Entry};
use crate::{
    eval::Evaluation,
    pattern::Threat,
    score::{SCALE, is_decisive, is_win, loss_in, win_in},
};

/// The depth from which a node with no move in the table is reduced.
const IIR_DEPTH: f32 = 3.0;
/// The most plies by which the last iteration's entry lags a node. One that lags more is stale.
const STALE_LAG: f32 = 2.0;
/// What is added to an uncertainty that a score is divided by.
const LEAST_UNCERTAINTY: i32 = 40;
/// How many uncertainties from beta a static score may lie before its node is reduced no further.
const MAX_DEVIATIONS: f32 = 3.0;

/// How a quiet node ends with no move tried.
enum Cutoff {
    Score(i32),
    /// With this score, unless the side to move has a VCF.
    UnlessVcf(i32),
}

impl Search<'_> {
    /// The score for the side to move. Outside the window it is only a bound.
    pub(super) fn search(&mut self, mut node: Node) -> i32 {
        self.budget.count_node();
        let ply = node.ply;
        let them = !self.board.turn();
        if let Some(win) = self.board.quick_win() {
            return win_in(ply as i32 + win.plies);
        }
        if self.board.is_full() || self.budget.is_spent() {
            return 0;
        }
        if ply >= MAX_PLY {
            return self.evaluate().score;
        }
        // Mate distance pruning: with no quick win, nothing here can beat a five as near as this.
        if win_in(ply as i32 + 3) <= node.alpha {
            return node.alpha;
        }
        if self.board.has(them, Threat::Five) {
            return self.answer_four(node);
        }

        let hash = self.board.hash();
        let quiet = self.quiet(hash);
        let evaluation = self.corrected(quiet, &node, !them);
        node.depth += self.depth_change(&node, evaluation);
        let tt_entry = self.probe(hash, &node);
        match self.cutoff(&node, evaluation, tt_entry) {
            Some(Cutoff::Score(score)) => return score,
            Some(Cutoff::UnlessVcf(score)) => return self.vcf(ply, quiet).unwrap_or(score),
            None => {}
        }

        if node.excluded.is_none() {
            if tt_entry.is_none_or(|entry| entry.best.is_none()) {
                if let Some(score) = self.vcf(ply, quiet) {
                    return score;
                }
                if node.depth >= IIR_DEPTH {
                    node.depth -= self.params.iir;
                }
            } else if let Some(entry) = tt_entry
                && node.is_pv()
            {
                let lag = (node.depth - entry.depth as f32 - STALE_LAG).max(0.0);
                node.depth -= self.params.stale_pv_reduction * lag;
            }
            if self.board.has(them, Threat::OpenFour) {
                node.depth += self.params.three_extension;
            }
        }
        self.search_moves(node, tt_entry)
    }

    /// What is known of the present position, which is quiet and has this `hash`.
    fn quiet(&mut self, hash: u64) -> Quiet {
        self.eval_cache.get(hash).unwrap_or_else(|| {
            let quiet = Quiet { evaluation: self.evaluate(), failed_vcf: None };
            self.eval_cache.insert(hash, quiet);
            quiet
        })
    }

    fn corrected(&self, Quiet { evaluation, .. }: Quiet, node: &Node, turn: Color) -> Evaluation {
        let score = self.corrections.apply(evaluation.score, node.last_move, turn);
        Evaluation { score, ..evaluation }
    }

    /// A quiet node is searched deeper where its static score is uncertain, even at a leaf, and less
    /// deep where that score is surely on one side of beta.
    fn depth_change(&self, node: &Node, evaluation: Evaluation) -> f32 {
        if node.excluded.is_some() {
            return 0.0;
        }
        let params = &self.params;
        let mut plies = params.uncertainty_extension * evaluation.excess_uncertainty() / SCALE;
        if node.depth <= 0.0 {
            return plies;
        }
        if node.is_pv() {
            return plies - params.pv_reduction;
        }
        if node.is_cut {
            plies += params.cut_node_extension;
        }
        if !is_decisive(node.beta) {
            let surplus = (evaluation.score - node.beta) as f32;
            let deviations = surplus.abs() / (evaluation.uncertainty + LEAST_UNCERTAINTY) as f32;
            let rate =
                if surplus > 0.0 { params.surplus_reduction } else { params.deficit_reduction };
            plies -= rate * deviations.min(MAX_DEVIATIONS);
        }
        plies
    }

    /// A leaf does not use the table, nor does a node that leaves a move out.
    fn probe(&self, hash: u64, node: &Node) -> Option<Entry> {
        if node.depth <= 0.0 || node.excluded.is_some() {
            return None;
        }
        self.table.probe(hash, node.ply)
    }

    /// Whether the static score is above what it was on this side's last turn.
    pub(super) const fn is_improving(&self, ply: usize) -> bool {
        ply < 2 || self.evaluations[ply].score > self.evaluations[ply - 2].score
    }

    /// Ends a quiet node by its scores alone, if they allow that. It does not look at the board.
    fn cutoff(
        &mut self,
        node: &Node,
        evaluation: Evaluation,
        tt_entry: Option<Entry>,
    ) -> Option<Cutoff> {
        self.evaluations[node.ply] = evaluation;
        let static_eval = evaluation.score;
        if node.depth <= 0.0 {
            // Quiescence: the side to move may stand pat.
            let holds = static_eval >= node.beta;
            return Some(if holds {
                Cutoff::Score(static_eval)
            } else {
                Cutoff::UnlessVcf(static_eval)
            });
        }
        if node.is_pv() || node.excluded.is_some() {
            return None;
        }
        if let Some(entry) = tt_entry
            && (entry.depth as f32 >= node.depth.floor() || is_decisive(entry.score))
            && entry.decides(node.beta)
        {
            return Some(Cutoff::Score(entry.score));
        }
        if is_decisive(node.beta) {
            return None;
        }
        let estimate = match tt_entry {
            Some(entry) if !is_decisive(entry.score) && entry.decides(static_eval) => entry.score,
            _ => static_eval,
        };

        // Razoring: so far below alpha, only a win by fours can help.
        let razor_margin = self.params.razor_base + self.params.razor_per_ply * node.depth;
        if node.depth < self.params.razor_depth && estimate + (razor_margin as i32) < node.alpha {
            return Some(Cutoff::UnlessVcf(estimate));
        }

        // Reverse futility pruning: so far above beta, some move will hold it.
        let plies = if self.is_improving(node.ply) { node.depth - 1.0 } else { node.depth };
        let per_ply = self.params.futility_margin
            + self.params.futility_uncertainty * evaluation.excess_uncertainty();
        let futility_margin = per_ply.max(0.0) * plies.max(0.0);
        (estimate - futility_margin as i32 >= node.beta).then_some(Cutoff::Score(estimate))
    }

    fn answer_four(&mut self, mut node: Node) -> i32 {
        self.evaluations[node.ply].score = -self.evaluations[node.ply - 1].score;
        let depth =
            if node.depth > 0.0 { node.depth - 1.0 + self.params.four_extension } else { 0.0 };
        let mut best_score = loss_in(node.ply as i32 + 2);
        for square in self.board.five_stoppers().iter() {
            if best_score < node.beta && self.board.allows(square, self.board.turn()) {
                best_score = best_score.max(self.search_child(node.child(square, depth)));
                node.alpha = node.alpha.max(best_score);
            }
        }
        best_score
    }

    /// The score of the move that leads to `child`.
    pub(super) fn search_child(&mut self, child: Node) -> i32 {
        let hash = self.board.hash_after(child.last_move);
        if child.depth > 0.0 {
            self.table.prefetch(hash);
        }
        if let Some(score) = self.recall(hash, &child) {
            return -score;
        }
        self.board.play(child.last_move);
        let score = -self.search(child);
        self.board.undo();
        score
    }

    /// What [`search`](Self::search) would give for the position with this `hash`, if that is known
    /// without setting it up. Its nodes count all the same, so that caching changes only the speed.
    fn recall(&mut self, hash: u64, node: &Node) -> Option<i32> {
        if node.ply >= MAX_PLY || is_win(node.alpha) {
            return None;
        }
        let quiet = self.eval_cache.get(hash)?;
        let evaluation = self.corrected(quiet, node, !self.board.turn());
        let node = Node { depth: node.depth + self.depth_change(node, evaluation), ..*node };
        let score = match self.cutoff(&node, evaluation, self.probe(hash, &node))? {
            Cutoff::Score(score) => score,
            Cutoff::UnlessVcf(score) => {
                self.budget.count_nodes(quiet.failed_vcf?);
                score
            }
        };
        self.budget.count_node();
        Some(score)
    }
}
