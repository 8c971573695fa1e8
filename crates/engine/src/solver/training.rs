//! What the solver's guide learns from: the positions that a search meets, and what each takes to win.

use gomoku_rules::{Color, Point, Position};

use super::{Node, Role, Solver};
use crate::{Limits, eval::Model, search::TranspositionTable, square::Square};

/// What came of one search for a proof.
#[derive(Debug, Clone)]
pub struct ProofAttempt {
    /// How many positions the proof took, if there is one.
    pub cost: Option<u64>,
    /// The attacker's winning move, or the defender's most stubborn one.
    pub best: Option<Point>,
}

impl ProofAttempt {
    /// Searches for a win by `attacker`, who need not be to move.
    #[must_use]
    pub fn new(
        position: &Position,
        attacker: Color,
        guide: Option<&'static Model>,
        nodes: u64,
    ) -> Self {
        let Searched { graph, visited } = search(position, attacker, guide, nodes);
        let root = &graph[0];
        let role = if position.turn() == attacker { Role::Attacker } else { Role::Defender };
        let hardest =
            || root.edges.iter().max_by_key(|edge| edge.proof_number(&graph, role).to_bits());
        let best = match (root.is_proven(), role) {
            (true, _) => root.principal(&graph, role).map(|edge| edge.square),
            (false, Role::Attacker) => None,
            (false, Role::Defender) => hardest().map(|edge| edge.square()),
        };
        Self { cost: root.is_proven().then_some(visited), best: best.map(Square::point) }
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
    let graph = search(position, attacker, guide, nodes).graph;
    let mut met = Vec::new();
    let mut seen = vec![false; graph.len()];
    let mut unvisited = vec![(0, Vec::new())];
    while let Some((id, path)) = unvisited.pop() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        let edges = &graph[id].edges;
        for edge in edges {
            if let Some(child) = edge.node() {
                unvisited.push((child as usize, [&path[..], &[edge.square().point()]].concat()));
            }
        }
        if edges.len() > 1 && choose() {
            met.push(path);
        }
    }
    met
}

struct Searched {
    /// Root first.
    graph: Vec<Node>,
    /// How many positions the search visited.
    visited: u64,
}

/// Searches with no hints.
fn search(
    position: &Position,
    attacker: Color,
    guide: Option<&'static Model>,
    nodes: u64,
) -> Searched {
    let mut table = TranspositionTable::default();
    table.reset(0);
    let guide = guide.unwrap_or_else(Model::guide);
    let limits = Limits::default().nodes(nodes);
    let mut solver = Solver::new(position, attacker, guide, &table, limits);
    solver.prove(|_| false);
    Searched { graph: solver.nodes, visited: solver.budget.nodes }
}
