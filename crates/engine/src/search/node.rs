//! One node of the principal variation search: what can end it before any move is tried.

use super::{Search, params::MAX_PLY, table::Entry};
use crate::{
    pattern::Threat,
    score::{WIN, is_decisive},
    square::Square,
};

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: f32,
    pub ply: usize,
    /// Whether a fail high is expected.
    pub cut: bool,
    /// A move to leave out, to see whether it stands alone.
    pub without: Option<Square>,
}

impl Node {
    pub const fn is_main_line(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The next node, with the whole window.
    pub const fn child(&self, depth: f32) -> Self {
        let cut = !self.is_main_line() && !self.cut;
        Self { alpha: -self.beta, beta: -self.alpha, depth, ply: self.ply + 1, cut, without: None }
    }

    /// The next node, asked only whether the move beats alpha.
    pub const fn scout(&self, depth: f32, cut: bool) -> Self {
        Self { alpha: -self.alpha - 1, cut, ..self.child(depth) }
    }
}

impl Search<'_> {
    /// The score for the side to move. Outside the window it is only a bound.
    pub(super) fn search(&mut self, mut node: Node) -> i32 {
        self.budget.count_node();
        let ply = node.ply;
        if let Some(win) = self.board.quick_win() {
            return WIN - ply as i32 - win.plies;
        }
        if self.board.is_full() || self.budget.is_spent() {
            return 0;
        }
        if ply >= MAX_PLY {
            return self.evaluate();
        }
        // With no quick win, nothing here can beat a five that is already as near as this.
        if WIN - ply as i32 - 3 <= node.alpha {
            return node.alpha;
        }
        if self.board.has(!self.board.turn(), Threat::Five) {
            return self.answer_four(node);
        }
        if node.depth <= 0.0 {
            return self.leaf(node.beta, ply);
        }

        let stored = self.table.probe(self.board.hash(), ply).filter(|_| node.without.is_none());
        if let Some(entry) = stored
            && !node.is_main_line()
            && (entry.depth as f32 >= node.depth.floor() || is_decisive(entry.score))
            && entry.settles(node.beta)
        {
            return entry.score;
        }

        self.statics[ply] = self.evaluate();
        let improving = ply < 2 || self.statics[ply] > self.statics[ply - 2];
        if let Some(score) = self.prune(&node, stored, improving) {
            return score;
        }
        if node.without.is_none() && stored.is_none_or(|entry| entry.best.is_none()) {
            if let Some(score) = self.win_by_fours(ply) {
                return score;
            }
            if node.depth >= 3.0 {
                node.depth -= self.params.unknown_node_reduction;
            }
        }
        if node.without.is_none() && self.board.has(!self.board.turn(), Threat::OpenFour) {
            node.depth += self.params.three_extension;
        }
        self.try_moves(node, stored, improving)
    }

    /// A score for a node whose static value is too far outside the window to come back.
    fn prune(&mut self, node: &Node, stored: Option<Entry>, improving: bool) -> Option<i32> {
        if node.is_main_line() || node.without.is_some() || is_decisive(node.beta) {
            return None;
        }
        let fixed = self.statics[node.ply];
        let sharper = stored.filter(|entry| !is_decisive(entry.score) && entry.settles(fixed));
        let estimate = sharper.map_or(fixed, |entry| entry.score);

        let razor = self.params.razor_base + self.params.razor_per_ply * node.depth;
        if node.depth < self.params.razor_depth && estimate + (razor as i32) < node.alpha {
            return Some(self.win_by_fours(node.ply).unwrap_or(estimate));
        }
        let futility =
            self.params.futility_margin * (node.depth - f32::from(u8::from(improving))).max(0.0);
        (estimate - futility as i32 >= node.beta).then_some(estimate)
    }

    fn answer_four(&mut self, mut node: Node) -> i32 {
        self.statics[node.ply] = -self.statics[node.ply - 1];
        let mut best = node.ply as i32 + 2 - WIN;
        for square in self.board.five_stoppers().iter() {
            if best < node.beta && self.board.allows(square, self.board.turn()) {
                let depth = if node.depth > 0.0 {
                    node.depth - 1.0 + self.params.four_extension
                } else {
                    0.0
                };
                best = best.max(self.after(square, node.child(depth)));
                node.alpha = node.alpha.max(best);
            }
        }
        best
    }

    /// The score of playing `square`, found by searching `child`.
    pub(super) fn after(&mut self, square: Square, child: Node) -> i32 {
        self.board.play(square);
        let score = -self.search(child);
        self.board.undo();
        score
    }
}
