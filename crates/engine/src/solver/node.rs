//! The proof graph. A position that is reached in two ways has one node.

use crate::square::Square;

/// The proof number of a disproven node, and the disproof number of a proven one.
pub const CERTAIN: u32 = 1 << 30;

pub struct Node {
    /// About how much work it would take to show that the attacker wins.
    pub proof: u32,
    /// About how much it would take to show that they do not.
    pub disproof: u32,
    /// Once proven: the most plies that the win takes.
    plies: u32,
    pub edges: Vec<Edge>,
    /// The attacker's moves, if they win at once by fours.
    pub fours: Vec<Square>,
    /// A threat whose unlikely defences have yet to be looked for. Until then, this is not proven.
    pub unchecked: Option<Vec<Square>>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub square: Square,
    /// The proof and disproof numbers to assume until the move has been tried.
    guess: (u32, u32),
    pub node: Option<u32>,
}

impl Edge {
    pub const fn new(square: Square, proof: u32, disproof: u32) -> Self {
        Self { square, guess: (proof, disproof), node: None }
    }

    /// The proof and disproof numbers. An unpromising move stays behind even once it is tried.
    pub fn numbers(self, nodes: &[Node]) -> (u32, u32) {
        match self.node.map(|id| &nodes[id as usize]) {
            Some(node) if node.proof == 0 || node.disproof == 0 => (node.proof, node.disproof),
            Some(node) => (node.proof.max(self.guess.0), node.disproof.max(self.guess.1)),
            None => self.guess,
        }
    }

    fn proven(self, nodes: &[Node]) -> Option<&Node> {
        Some(&nodes[self.node? as usize]).filter(|node| node.proof == 0)
    }
}

impl Node {
    pub fn won_by(fours: Vec<Square>) -> Self {
        Self { proof: 0, disproof: CERTAIN, plies: 2 * fours.len() as u32, fours, ..Self::lost() }
    }

    pub const fn lost() -> Self {
        Self {
            proof: CERTAIN,
            disproof: 0,
            plies: 0,
            edges: Vec::new(),
            fours: Vec::new(),
            unchecked: None,
        }
    }

    pub fn open(mut edges: Vec<Edge>, attacking: bool) -> Self {
        edges.shrink_to_fit();
        let (proof, disproof, ..) = combine(edges.iter().map(|edge| edge.guess), attacking);
        Self { proof, disproof, edges, ..Self::lost() }
    }

    /// A defender's node with only the likely answers to `threat`. Even with none, it is still open.
    pub fn threatened(edges: Vec<Edge>, threat: Vec<Square>) -> Self {
        let node = Self::open(edges, false);
        Self {
            proof: node.proof.max(1),
            disproof: node.disproof.min(CERTAIN - 1),
            unchecked: Some(threat),
            ..node
        }
    }

    /// Brings a node's numbers up to date. Gives the edge to work on, and the number at which
    /// another would take its place.
    pub fn refresh(nodes: &mut [Self], id: u32, attacking: bool) -> Option<(usize, u32)> {
        let node = Some(&nodes[id as usize]).filter(|node| !node.edges.is_empty())?;
        let (proof, disproof, best, runner_up) =
            combine(node.edges.iter().map(|edge| edge.numbers(nodes)), attacking);
        let principal = if proof == 0 { node.principal(nodes, attacking) } else { None };
        let plies = principal.map_or(0, |(plies, _)| plies + 1);
        let node = &mut nodes[id as usize];
        (node.proof, node.disproof, node.plies) = (proof, disproof, plies);
        Some((best, runner_up))
    }

    /// In a proven node, the quickest attack or the longest defence.
    pub fn principal_edge(&self, nodes: &[Self], attacking: bool) -> Option<Square> {
        self.principal(nodes, attacking).map(|(_, square)| square)
    }

    fn principal(&self, nodes: &[Self], attacking: bool) -> Option<(u32, Square)> {
        let lengths =
            self.edges.iter().filter_map(|edge| Some((edge.proven(nodes)?.plies, edge.square)));
        if attacking { lengths.min() } else { lengths.max() }
    }
}

/// The mover needs one child, so takes the least of one number; the other side needs them all, so
/// takes the sum of the other. Also gives the index of the least, and the second least.
fn combine(children: impl Iterator<Item = (u32, u32)>, attacking: bool) -> (u32, u32, usize, u32) {
    let (mut least, mut second, mut best, mut sum) = (CERTAIN, CERTAIN, 0, 0);
    for (index, (proof, disproof)) in children.enumerate() {
        let (own, other) = if attacking { (proof, disproof) } else { (disproof, proof) };
        sum = (sum + other).min(CERTAIN - 1);
        second = second.min(own.max(least));
        if own < least {
            (least, best) = (own, index);
        }
    }
    let sum = if least == 0 { CERTAIN } else { sum };
    if attacking { (least, sum, best, second) } else { (sum, least, best, second) }
}
