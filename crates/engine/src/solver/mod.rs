//! Proves wins by threats, always working where a proof looks cheapest.
//!
//! The attacker may play anything that threatens a win by fours. The defender gets every move that
//! could answer it, counter-fours included, so a proof is sound. The guide's estimates only order the
//! work, and a refutation only means that no such win was found.

mod defences;
mod expand;
mod fours;
mod guess;
mod node;
mod precedents;
#[cfg(feature = "training")]
mod training;

use gomoku_rules::{Color, Position};
use node::{Edge, Node, PROVEN, REFUTED};
use precedents::Precedents;
use rustc_hash::FxHashMap;
#[cfg(feature = "training")]
pub use training::{Attempt, positions_met};

use crate::{
    Limits,
    board::{Board, VcfBoard},
    eval::{Accumulator, Model, layout},
    search::{Budget, TranspositionTable},
    square::Square,
};

/// Keeps the graph to about 45 MB.
const MAX_SIZE: usize = 2_000_000;
/// What a node weighs in that size, where an edge weighs one.
const NODE_WEIGHT: usize = 6;
/// How many positions without a win by fours are remembered, at most.
const MAX_DEAD_ENDS: u64 = 1 << 16;
/// A cost from which a proof is hardly ever found.
const OUT_OF_REACH: f32 = 100_000.0;
/// The share of its budget that the solver spends even so, so that more time finds more.
const LONG_SHOT: f32 = 0.25;
/// An attack is kept at until it costs this many times the next, so as not to flit between the two.
const ATTACK_PATIENCE: f32 = 1.11;
/// A defence is kept at until it costs only this share of the next.
const DEFENCE_PATIENCE: f32 = 0.13;

pub struct Solver<'a> {
    /// The present position.
    vcf_board: VcfBoard,
    /// It catches up with the VCF board only where moves are to be ranked.
    board: Board,
    accumulator: Accumulator,
    attacker: Color,
    /// What the main search has found, as hints.
    table: &'a TranspositionTable,
    pub budget: Budget,
    nodes: Vec<Node>,
    by_hash: FxHashMap<u64, u32>,
    size: usize,
    /// The hashes of positions in which no win by fours was found.
    no_fours: Vec<u64>,
    /// The fours on the way to the present position, in a search for a win by fours.
    line: Vec<Square>,
    /// The attacker's moves on the way to the present position.
    path: Vec<Square>,
    precedents: Precedents,
}

impl<'a> Solver<'a> {
    pub fn new(
        position: &Position,
        attacker: Color,
        guide: &'static Model,
        table: &'a TranspositionTable,
        limits: Limits,
    ) -> Self {
        let board =
            Board::with_buckets(position, guide, layout::role_buckets(position.rule(), attacker));
        let remembered =
            limits.nodes.unwrap_or(u64::MAX).clamp(1, MAX_DEAD_ENDS).next_power_of_two();
        Self {
            vcf_board: VcfBoard::of(&board),
            accumulator: Accumulator::new(board.model(), board.size()),
            board,
            attacker,
            table,
            budget: Budget::new(limits),
            nodes: Vec::new(),
            by_hash: FxHashMap::default(),
            size: 0,
            no_fours: vec![0; remembered as usize],
            line: Vec::new(),
            path: Vec::new(),
            precedents: Precedents::default(),
        }
    }

    /// A win by fours alone for the attacker, who is to move: both sides' moves, up to the five.
    pub fn solve_by_fours(&mut self) -> Option<Vec<Square>> {
        let (line, root) = (self.long_win_by_fours()?, self.visit());
        self.nodes[root as usize] = Node::won_by(line);
        self.main_line()
    }

    /// Any win for the attacker: both sides' moves, against a stubborn defence, up to the five.
    pub fn solve(&mut self) -> Option<Vec<Square>> {
        self.prove(|_| false).then(|| self.main_line())?
    }

    /// The same, but gives up once a win looks out of reach.
    pub fn solve_if_likely(&mut self) -> Option<Vec<Square>> {
        self.prove(|budget| budget.has_used(LONG_SHOT)).then(|| self.main_line())?
    }

    /// Asks `gives_up` from time to time, while a proof looks out of reach.
    fn prove(&mut self, gives_up: impl Fn(&Budget) -> bool) -> bool {
        let (root, mut ceiling) = (self.visit(), OUT_OF_REACH);
        loop {
            self.search(root, PROVEN, ceiling);
            let node = &self.nodes[root as usize];
            if self.is_done_with(node) || gives_up(&self.budget) {
                return node.is_proven();
            }
            ceiling = ATTACK_PATIENCE * node.cost;
        }
    }

    fn is_done_with(&self, node: &Node) -> bool {
        node.is_proven() || node.cost >= REFUTED || self.budget.is_spent() || self.size > MAX_SIZE
    }

    /// The node for the present position.
    fn visit(&mut self) -> u32 {
        if let Some(&known) = self.by_hash.get(&self.vcf_board.hash()) {
            return known;
        }
        let (node, id) = (self.expand(), self.nodes.len() as u32);
        self.size += NODE_WEIGHT + node.edges.len();
        self.nodes.push(node);
        self.by_hash.insert(self.vcf_board.hash(), id);
        id
    }

    /// Works on a node until its cost leaves the range from `floor` to `ceiling`.
    fn search(&mut self, id: u32, floor: f32, ceiling: f32) {
        let attacking = self.vcf_board.turn() == self.attacker;
        let mut first = true;
        loop {
            let choice = Node::refresh(&mut self.nodes, id, attacking);
            let node = &mut self.nodes[id as usize];
            let is_proven = node.is_proven();
            if let Some(threatened_vcf) = node.unchecked.take_if(|_| is_proven || choice.is_none())
            {
                self.complete_defence(id, &threatened_vcf);
                continue;
            }
            let Some(choice) = choice else { return };
            let node = &self.nodes[id as usize];
            let edge = node.edges[choice.index];
            if attacking && is_proven {
                self.precedents.note(&self.path, self.vcf_board.last_move(), edge.square);
            }
            if self.is_done_with(node) || !first && !(floor..ceiling).contains(&node.cost) {
                return;
            }
            first = false;
            let toll = edge.toll(&self.nodes, attacking);
            let (low, high) = if attacking {
                (floor, ceiling.min(ATTACK_PATIENCE * choice.runner_up))
            } else {
                (
                    (floor - choice.others).max(DEFENCE_PATIENCE * choice.runner_up),
                    ceiling - choice.others,
                )
            };
            let depth = self.path.len();
            self.path.extend(attacking.then_some(edge.square));
            let before = self.nodes.len();
            self.with(edge.square, |solver| match edge.node {
                Some(child) => solver.search(child, low - toll, high - toll),
                None => solver.nodes[id as usize].edges[choice.index].node = Some(solver.visit()),
            });
            self.nodes[id as usize].work += (self.nodes.len() - before) as u32;
            self.path.truncate(depth);
        }
    }

    /// Follows the proof from the present position, where the attacker is known to win.
    fn main_line(&mut self) -> Option<Vec<Square>> {
        // What is left to look up is already proven, so it may run a little over.
        let nodes = self.budget.nodes;
        self.budget = Budget::new(Limits::default().nodes(nodes + 100_000));
        (self.budget.nodes, self.size) = (nodes, 0);

        let (mut line, mut fours) = (Vec::new(), Vec::new());
        loop {
            let attacking = self.vcf_board.turn() == self.attacker;
            if fours.is_empty() || attacking && !self.still_wins(&fours) {
                let id = self.visit();
                self.search(id, PROVEN, REFUTED);
                let node = Some(&self.nodes[id as usize]).filter(|node| node.is_proven())?;
                fours.clone_from(&node.fours);
                if fours.is_empty() {
                    let next = node
                        .principal_edge(&self.nodes, attacking)
                        .or_else(|| self.any_legal_move())?;
                    line.push(next);
                    self.vcf_board.play(next);
                    continue;
                }
            }
            if let Some(five) = self.vcf_board.fives(self.attacker).next().filter(|_| attacking) {
                line.push(five);
                return Some(line);
            }
            let next = if attacking { fours.remove(0) } else { self.answers_to_four().pop()? };
            line.push(next);
            self.vcf_board.play(next);
        }
    }

    fn any_legal_move(&mut self) -> Option<Square> {
        self.vcf_board
            .vacant()
            .iter()
            .find(|&square| self.vcf_board.allows(square, self.vcf_board.turn()))
    }

    fn with<T>(&mut self, square: Square, look: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.count_node();
        self.vcf_board.play(square);
        let seen = look(self);
        self.vcf_board.undo();
        seen
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::{Rule, Size, parse_points};

    use super::*;

    #[test]
    fn an_unlikely_win_gets_a_part_of_any_budget() -> Result<(), Box<dyn std::error::Error>> {
        let mut position = Position::new(Rule::Freestyle, Size::new(20)?);
        for point in parse_points("r20 k20 n16 o15 p16 o16 o17 p18 q15 n18 q14")? {
            position.play(point)?;
        }
        let mut table = TranspositionTable::default();
        table.reset(0);
        for nodes in [40_000, 400_000] {
            let limits = Limits::default().nodes(nodes);
            let mut solver = Solver::new(&position, Color::White, Model::guide(), &table, limits);
            assert_eq!(solver.solve_if_likely(), None);
            let used = solver.budget.nodes;
            assert!((nodes / 4..nodes / 2).contains(&used), "{used} of {nodes}");
        }
        Ok(())
    }
}
