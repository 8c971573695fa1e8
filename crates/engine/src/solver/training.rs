//! What the solver's guide learns from: the positions that a search meets, and what each takes to win.

use gomoku_rules::{Color, Point, Position};

use super::Solver;
use crate::{Limits, eval::Model, search::Table, square::Square};

/// What came of one search for a proof.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// How many positions the proof took, if there is one.
    pub cost: Option<u64>,
    /// The attacker's winning move, or the defender's most stubborn one.
    pub best: Option<Point>,
    /// The ways to the chosen positions among those where the search had a choice of moves.
    pub met: Vec<Vec<Point>>,
}

impl Attempt {
    /// Searches for a win by `attacker`, who need not be to move. `choose` is asked about each
    /// position that was met.
    pub fn new(
        position: &Position,
        attacker: Color,
        guide: Option<&'static Model>,
        nodes: u64,
        mut choose: impl FnMut() -> bool,
    ) -> Self {
        let mut table = Table::default();
        table.reset(0);
        let (guide, limits) = (guide.unwrap_or_else(Model::guide), Limits::default().nodes(nodes));
        let mut solver = Solver::new(position, attacker, guide, &table, limits);
        let is_proven = solver.prove(|_| false);

        let (nodes, attacking) = (&solver.nodes, position.turn() == attacker);
        let hardest = || nodes[0].edges.iter().max_by_key(|edge| edge.cost(nodes, false).to_bits());
        let best = match (is_proven, attacking) {
            (true, _) => nodes[0].principal_edge(nodes, attacking),
            (false, true) => None,
            (false, false) => hardest().map(|edge| edge.square),
        };

        let (mut met, mut seen) = (Vec::new(), vec![false; nodes.len()]);
        let (mut path, mut stack) = (Vec::new(), vec![(0, 0, None)]);
        while let Some((id, depth, square)) = stack.pop() {
            if std::mem::replace(&mut seen[id], true) {
                continue;
            }
            path.truncate(depth);
            path.extend(square.map(Square::point));
            let edges = &nodes[id].edges;
            if edges.len() > 1 && choose() {
                met.push(path.clone());
            }
            let tried = edges.iter().filter_map(|edge| Some((edge.node? as usize, edge.square)));
            stack.extend(tried.map(|(child, square)| (child, path.len(), Some(square))));
        }
        Self { cost: is_proven.then_some(solver.budget.nodes), best: best.map(Square::point), met }
    }
}
