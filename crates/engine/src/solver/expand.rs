//! What a position comes to at first sight: a win, a dead end, or moves to look into.

use super::{Edge, Node, Role, Solver};
use crate::{score::is_loss, square::Square};

/// How many fours are tried to see a win at once, or to see whether a move threatens one.
const QUICK_VCF_FOURS: u32 = 30;

impl Solver<'_> {
    pub(super) fn expand(&mut self) -> Node {
        self.budget.count_node();
        match self.role() {
            Role::Attacker => self.expand_attack(),
            Role::Defender => self.expand_defence(),
        }
    }

    fn expand_attack(&mut self) -> Node {
        let us = self.attacker;
        if let Some(line) = self.vcf(QUICK_VCF_FOURS) {
            return Node::won_by(&line);
        }
        if let Some(blocks) = self.vcf_board.five_stoppers() {
            let blocks = blocks.into_iter().filter(|&square| self.vcf_board.allows(square, us));
            let edges: Vec<_> = blocks.map(Edge::forced).collect();
            return Node::open(&edges, Role::Attacker);
        }
        Node::open(&self.attack_edges(), Role::Attacker)
    }

    fn expand_defence(&mut self) -> Node {
        let us = !self.attacker;
        if self.vcf_board.has_five(us) || self.any_legal_move().is_none() {
            return Node::disproven();
        }
        if self.vcf_board.has_five(!us) {
            let edges: Vec<_> = self.answers_to_four().into_iter().map(Edge::forced).collect();
            return Node::open(&edges, Role::Defender);
        }
        self.vcf_board.pass();
        let threatened_vcf = self.vcf(QUICK_VCF_FOURS);
        self.vcf_board.pass();
        if let Some(line) = threatened_vcf {
            let likely = self.likely_defences(&line);
            return Node::threatened(&self.defence_edges(&likely), &line);
        }
        // A quiet attack is tried against every answer, but only on the main search's word.
        if self.table.probe(self.vcf_board.hash(), 0).is_some_and(|entry| is_loss(entry.score)) {
            let all = self
                .vcf_board
                .vacant()
                .iter()
                .filter(|&at| self.vcf_board.allows(at, us))
                .collect();
            return Node::open(&self.defence_edges(&all), Role::Defender);
        }
        Node::disproven()
    }

    /// Adds the defences that a node has put off looking for, now that the likely ones are refuted.
    pub(super) fn complete_defence(&mut self, id: u32, threatened_vcf: &[Square]) {
        let mut edges = self.nodes[id as usize].edges.to_vec();
        let others =
            self.other_defences(threatened_vcf, &edges.iter().map(|edge| edge.square()).collect());
        edges.extend(self.defence_edges(&others));
        self.nodes[id as usize] = Node::open(&edges, Role::Defender);
    }
}
