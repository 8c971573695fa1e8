//! The proof graph. A position that is reached in two ways has one node.
//!
//! A cost is an estimate of the work that is left to prove the attacker's win.

use crate::square::Square;

/// The cost of a proven node.
pub const PROVEN: f32 = 0.0;
/// The cost of a node from which no attack goes on.
pub const REFUTED: f32 = f32::INFINITY;
/// The cost of a step that takes no thought, and is yet to be taken.
const LEAST: f32 = 1.0;

/// The share of an attack's guess that is added to its node's cost.
const ATTACK_TOLL: f32 = 0.64;
/// The same for a defence.
const DEFENCE_TOLL: f32 = 0.1;
/// What is added to an attack's cost for each node that it has led to.
const WORK_TOLL: f32 = 2.8;

pub struct Node {
    pub cost: f32,
    /// Once proven: the most plies that the win takes.
    plies: u32,
    /// How many nodes were added while this one was being searched.
    pub work: u32,
    pub edges: Vec<Edge>,
    /// The attacker's moves, if they win at once by fours.
    pub fours: Vec<Square>,
    /// A threat whose unlikely defences have yet to be looked for. Until then, this is not proven.
    pub unchecked: Option<Vec<Square>>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub square: Square,
    /// The cost to assume until the move has been tried.
    guess: f32,
    pub node: Option<u32>,
}

/// The edge to work on.
pub struct Choice {
    pub index: usize,
    cost: f32,
    /// The cost of the edge that would be next.
    pub runner_up: f32,
    /// What the other edges add to the node's cost.
    pub others: f32,
}

impl Edge {
    pub const fn new(square: Square, guess: f32) -> Self {
        Self { square, guess, node: None }
    }

    /// A move that there is no choice about.
    pub const fn forced(square: Square) -> Self {
        Self::new(square, LEAST)
    }

    /// What the edge costs on top of its node. An unpromising move stays behind even once it is
    /// tried, and so does an attack that has had much work and brought no proof.
    pub fn toll(self, nodes: &[Node], attacking: bool) -> f32 {
        if attacking {
            let work = self.node.map_or(0, |id| nodes[id as usize].work);
            ATTACK_TOLL * self.guess + WORK_TOLL * work as f32
        } else {
            DEFENCE_TOLL * self.guess
        }
    }

    pub fn cost(self, nodes: &[Node], attacking: bool) -> f32 {
        match self.node.map(|id| &nodes[id as usize]) {
            Some(node) if node.is_proven() => PROVEN,
            Some(node) => node.cost + self.toll(nodes, attacking),
            None => self.guess,
        }
    }

    fn proven(self, nodes: &[Node]) -> Option<&Node> {
        Some(&nodes[self.node? as usize]).filter(|node| node.is_proven())
    }
}

impl Node {
    pub fn won_by(fours: Vec<Square>) -> Self {
        Self { cost: PROVEN, plies: 2 * fours.len() as u32, fours, ..Self::lost() }
    }

    pub const fn lost() -> Self {
        Self {
            cost: REFUTED,
            plies: 0,
            work: 0,
            edges: Vec::new(),
            fours: Vec::new(),
            unchecked: None,
        }
    }

    pub fn open(edges: Vec<Edge>, attacking: bool) -> Self {
        let (cost, _) = combine(edges.iter().map(|edge| edge.guess), attacking);
        Self { cost, edges, ..Self::lost() }
    }

    /// A defender's node with only the likely answers to `threatened_vcf`. Even with none, it is still open.
    pub fn threatened(edges: Vec<Edge>, threatened_vcf: Vec<Square>) -> Self {
        let node = Self::open(edges, false);
        Self { cost: node.cost.max(LEAST), unchecked: Some(threatened_vcf), ..node }
    }

    pub fn is_proven(&self) -> bool {
        self.cost <= PROVEN
    }

    /// Brings a node's cost up to date, and gives the edge to work on.
    pub fn refresh(nodes: &mut [Self], id: u32, attacking: bool) -> Option<Choice> {
        let node = Some(&nodes[id as usize]).filter(|node| !node.edges.is_empty())?;
        let (cost, choice) =
            combine(node.edges.iter().map(|edge| edge.cost(nodes, attacking)), attacking);
        let principal = if cost <= PROVEN { node.principal(nodes, attacking) } else { None };
        let plies = principal.map_or(0, |(plies, _)| plies + 1);
        let node = &mut nodes[id as usize];
        (node.cost, node.plies) = (cost, plies);
        Some(choice)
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

/// The attacker needs one edge, and takes the cheapest. Every defence has to be beaten, so their
/// costs add up, and the dearest is the likeliest to refute the attack.
fn combine(costs: impl Iterator<Item = f32>, attacking: bool) -> (f32, Choice) {
    let worst = if attacking { REFUTED } else { PROVEN };
    let mut best = Choice { index: 0, cost: worst, runner_up: worst, others: 0.0 };
    for (index, cost) in costs.enumerate() {
        if attacking {
            best.runner_up = best.runner_up.min(cost.max(best.cost));
            if cost < best.cost {
                (best.index, best.cost) = (index, cost);
            }
        } else {
            best.others += cost.min(best.cost);
            best.runner_up = best.runner_up.max(cost.min(best.cost));
            if cost > best.cost {
                (best.index, best.cost) = (index, cost);
            }
        }
    }
    (best.cost + best.others, best)
}
