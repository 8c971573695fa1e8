//! Questions about a position in which the defender is to move. They share one proof graph and its
//! killer moves, so what beats one defence is soon found against the next.

use super::Solver;
use crate::square::Square;

impl Solver<'_> {
    /// Whether the attacker is proven, within about `nodes`, to win if the defender does nothing.
    pub fn has_threat(&mut self, nodes: u64) -> bool {
        self.vcf_board.pass();
        let plies = self.prove_within(nodes);
        self.vcf_board.pass();
        plies.is_some()
    }

    /// The most plies that the attacker needs after the legal `defence`, if a win is proven within
    /// about `nodes`. Asking again goes on from where this left off.
    pub fn refute(&mut self, defence: Square, nodes: u64) -> Option<u32> {
        if self.vcf_board.fives(!self.attacker).any(|five| five == defence) {
            return None;
        }
        self.after(defence, |solver| solver.prove_within(nodes))
    }

    /// Both sides' moves from a refuted `defence` on, up to the five.
    pub fn refutation(mut self, defence: Square) -> Option<Vec<Square>> {
        self.vcf_board.play(defence);
        let mut line = self.principal_variation()?;
        line.insert(0, defence);
        Some(line)
    }

    /// Pauses between nodes. A budget that ends within one would leave it wrongly disproven.
    fn prove_within(&mut self, nodes: u64) -> Option<u32> {
        self.pause_at = self.budget.nodes.saturating_add(nodes);
        let is_proven = self.prove(|_| false);
        self.pause_at = u64::MAX;
        let root = self.visit();
        is_proven.then(|| self.nodes[root as usize].plies)
    }
}
