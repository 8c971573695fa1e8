//! The proof graph. A position that is reached in two ways has one node.
//!
//! A proof number is an estimate of the work that is left to prove the attacker's win.

use crate::square::Square;

/// The proof number of a proven node.
pub const PROVEN: f32 = 0.0;
/// The proof number of a node from which no attack goes on.
pub const DISPROVEN: f32 = f32::INFINITY;
/// The proof number of a step that takes no thought, and is yet to be taken.
const LEAST: f32 = 1.0;

/// The share of an attack's initial proof number that is added to its node's proof number.
const ATTACK_PENALTY: f32 = 0.64;
/// The same for a defence.
const DEFENCE_PENALTY: f32 = 0.1;
/// What is added to an attack's proof number for each node that it has led to.
const WORK_PENALTY: f32 = 2.8;

/// Who is to move in a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// An OR node: one move that wins is enough.
    Attacker,
    /// An AND node: every move has to be beaten.
    Defender,
}

/// A graph has up to hundreds of thousands, so they keep no spare capacity.
pub struct Node {
    pub proof_number: f32,
    /// Once proven: the most plies that the win takes.
    pub plies: u32,
    /// How many nodes were added while this one was being searched.
    pub work: u32,
    pub edges: Box<[Edge]>,
    /// The attacker's moves, if they win at once by fours.
    pub vcf: Box<[Square]>,
    /// A threat whose unlikely defences have yet to be looked for. Until then, this is not proven.
    pub unchecked: Option<Box<[Square]>>,
}

/// A graph has over a million, so they are packed.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The proof number to assume until the move has been tried.
    initial: f32,
    /// From the top: 22 bits of one more than its node's id, or 0, and 10 of its square.
    packed: u32,
}

/// A move after which the win is proven. The least is the quickest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProvenEdge {
    plies: u32,
    pub square: Square,
}

/// The edge to work on.
pub struct Choice {
    pub index: usize,
    proof_number: f32,
    /// The proof number of the edge that would be next.
    pub runner_up: f32,
    /// What the other edges add to the node's proof number.
    pub others: f32,
}

impl Choice {
    /// The proof number of the node that makes this choice.
    fn total(&self) -> f32 {
        self.proof_number + self.others
    }
}

impl Edge {
    const SQUARE_BITS: u32 = Square::COUNT.ilog2();

    pub const fn new(square: Square, initial: f32) -> Self {
        Self { initial, packed: square.index() as u32 }
    }

    pub const fn square(self) -> Square {
        Square::from_index(self.packed as usize % Square::COUNT)
    }

    /// The node that it leads to, once it has been tried.
    pub const fn node(self) -> Option<u32> {
        (self.packed >> Self::SQUARE_BITS).checked_sub(1)
    }

    pub const fn lead_to(&mut self, node: u32) {
        self.packed = (node + 1) << Self::SQUARE_BITS | self.square().index() as u32;
    }

    /// A move that there is no choice about.
    pub const fn forced(square: Square) -> Self {
        Self::new(square, LEAST)
    }

    /// What the edge costs on top of its node. A move of low policy stays behind even once it is
    /// tried, and so does an attack that has had much work and brought no proof.
    pub fn penalty(self, nodes: &[Node], role: Role) -> f32 {
        match role {
            Role::Attacker => {
                let work = self.node().map_or(0, |id| nodes[id as usize].work);
                ATTACK_PENALTY * self.initial + WORK_PENALTY * work as f32
            }
            Role::Defender => DEFENCE_PENALTY * self.initial,
        }
    }

    pub fn proof_number(self, nodes: &[Node], role: Role) -> f32 {
        match self.node().map(|id| &nodes[id as usize]) {
            Some(node) if node.is_proven() => PROVEN,
            Some(node) => node.proof_number + self.penalty(nodes, role),
            None => self.initial,
        }
    }

    fn proven(self, nodes: &[Node]) -> Option<ProvenEdge> {
        let node = &nodes[self.node()? as usize];
        node.is_proven().then_some(ProvenEdge { plies: node.plies, square: self.square() })
    }
}

impl Node {
    pub fn won_by(vcf: &[Square]) -> Self {
        let plies = 2 * vcf.len() as u32;
        Self { proof_number: PROVEN, plies, vcf: vcf.into(), ..Self::disproven() }
    }

    pub fn disproven() -> Self {
        Self {
            proof_number: DISPROVEN,
            plies: 0,
            work: 0,
            edges: Box::default(),
            vcf: Box::default(),
            unchecked: None,
        }
    }

    pub fn open(edges: &[Edge], role: Role) -> Self {
        let proof_number = choose(edges.iter().map(|edge| edge.initial), role).total();
        Self { proof_number, edges: edges.into(), ..Self::disproven() }
    }

    /// A defender's node with only the likely answers to `threatened_vcf`. Even with none, it is still open.
    pub fn threatened(edges: &[Edge], threatened_vcf: &[Square]) -> Self {
        let node = Self::open(edges, Role::Defender);
        let unchecked = Some(threatened_vcf.into());
        Self { proof_number: node.proof_number.max(LEAST), unchecked, ..node }
    }

    pub fn is_proven(&self) -> bool {
        self.proof_number <= PROVEN
    }

    /// Brings a node's proof number up to date, and gives the edge to work on.
    pub fn update(nodes: &mut [Self], id: u32, role: Role) -> Option<Choice> {
        let node = &nodes[id as usize];
        if node.edges.is_empty() {
            return None;
        }
        let choice = choose(node.edges.iter().map(|edge| edge.proof_number(nodes, role)), role);
        let principal = if choice.total() <= PROVEN { node.principal(nodes, role) } else { None };
        let node = &mut nodes[id as usize];
        node.proof_number = choice.total();
        node.plies = principal.map_or(0, |edge| edge.plies + 1);
        Some(choice)
    }

    /// In a proven node, the quickest attack or the longest defence.
    pub fn principal(&self, nodes: &[Self], role: Role) -> Option<ProvenEdge> {
        let proven = self.edges.iter().filter_map(|edge| edge.proven(nodes));
        match role {
            Role::Attacker => proven.min(),
            Role::Defender => proven.max(),
        }
    }
}

/// The attacker needs one edge, and takes the cheapest. Every defence has to be beaten, so their
/// proof numbers add up, and the dearest is the likeliest to refute the attack.
fn choose(proof_numbers: impl Iterator<Item = f32>, role: Role) -> Choice {
    let worst = if role == Role::Attacker { DISPROVEN } else { PROVEN };
    let mut best = Choice { index: 0, proof_number: worst, runner_up: worst, others: 0.0 };
    for (index, proof_number) in proof_numbers.enumerate() {
        let is_better = match role {
            Role::Attacker => {
                best.runner_up = best.runner_up.min(proof_number.max(best.proof_number));
                proof_number < best.proof_number
            }
            Role::Defender => {
                let lesser = proof_number.min(best.proof_number);
                best.others += lesser;
                best.runner_up = best.runner_up.max(lesser);
                proof_number > best.proof_number
            }
        };
        if is_better {
            best.index = index;
            best.proof_number = proof_number;
        }
    }
    best
}
