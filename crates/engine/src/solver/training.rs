//! What the solver's guide learns from: the positions that a search meets, and what each takes to win.

use gomoku_rules::{Color, Point, Position};

use super::{Node, Solver};
use crate::{Limits, eval::Model, search::TranspositionTable, square::Square};

/// What came of one search for a proof.
#[derive(Debug, Clone)]
pub struct Attempt {
    /// How many positions the proof took, if there is one.
    pub cost: Option<u64>,
    /// The attacker's winning move, or the defender's most stubborn one.
    pub best: Option<Point>,
}

impl Attempt {
    /// Searches for a win by `attacker`, who need not be to move.
    #[must_use]
    pub fn new(
        position: &Position,
        attacker: Color,
        guide: Option<&'static Model>,
        nodes: u64,
    ) -> Self {
        let (graph, used) = search(position, attacker, guide, nodes);
        let (root, attacking) = (&graph[0], position.turn() == attacker);
        let hardest = || root.edges.iter().max_by_key(|edge| edge.cost(&graph, false).to_bits());
        let best = match (root.is_proven(), attacking) {
            (true, _) => root.principal_edge(&graph, attacking),
            (false, true) => None,
            (false, false) => hardest().map(|edge| edge.square),
        };
        Self { cost: root.is_proven().then_some(used), best: best.map(Square::point) }
    }
}

/// The ways to the positions in which such a search has a choice of moves. `choose` is asked
/// whether to list each.
pub fn positions_met(
    position: &Position,
    attacker: Color,
    guide: Option<&'static Model>,
    nodes: u64,
    mut choose: impl FnMut() -> bool,
) -> Vec<Vec<Point>> {
    let (graph, _) = search(position, attacker, guide, nodes);
    let (mut met, mut seen) = (Vec::new(), vec![false; graph.len()]);
    let (mut path, mut stack) = (Vec::new(), vec![(0, 0, None)]);
    while let Some((id, depth, square)) = stack.pop() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        path.truncate(depth);
        path.extend(square.map(Square::point));
        let edges = &graph[id].edges;
        if edges.len() > 1 && choose() {
            met.push(path.clone());
        }
        let tried = edges.iter().filter_map(|edge| Some((edge.node? as usize, edge.square)));
        stack.extend(tried.map(|(child, square)| (child, path.len(), Some(square))));
    }
    met
}

/// The graph of a search with no hints, root first, and how many positions it visited.
fn search(
    position: &Position,
    attacker: Color,
    guide: Option<&'static Model>,
    nodes: u64,
) -> (Vec<Node>, u64) {
    let mut table = TranspositionTable::default();
    table.reset(0);
    let (guide, limits) = (guide.unwrap_or_else(Model::guide), Limits::default().nodes(nodes));
    let mut solver = Solver::new(position, attacker, guide, &table, limits);
    solver.prove(|_| false);
    (solver.nodes, solver.budget.nodes)
}
