//! Proves a victory by continuous threats (VCT), by depth-first proof-number search (df-pn).
//!
//! The attacker may play anything that threatens a VCF. The defender gets every move that
//! could answer it, counter-fours included, so a proof is sound. The guide's estimates only order the
//! work, and a disproof only means that no such win was found.

mod defences;
mod expand;
mod heuristic;
mod killers;
mod node;
mod refute;
#[cfg(feature = "training")]
mod training;
mod vcf;

use std::ops::Range;

use gomoku_rules::{Color, Position};
use killers::Killers;
use node::{Choice, DISPROVEN, Edge, Node, PROVEN, Role};
use rustc_hash::FxHashMap;
#[cfg(feature = "training")]
pub use training::{ProofAttempt, positions_met};

use crate::{
    Limits,
    board::{Board, VcfBoard},
    eval::{Accumulator, Model, layout},
    search::{Budget, TranspositionTable},
    square::Square,
};

/// Keeps the graph to about 30 MB.
const MAX_SIZE: usize = 2_000_000;
/// What a node weighs in that size, where an edge weighs one.
const NODE_WEIGHT: usize = 6;
/// How many positions without a VCF are remembered, at most.
const MAX_VCF_FAILURES: u64 = 1 << 16;
/// A proof number from which a proof is hardly ever found.
const OUT_OF_REACH: f32 = 100_000.0;
/// The share of its budget that the solver spends even so, so that more time finds more.
const LEAST_SHARE: f32 = 0.25;
/// An attack is kept at until it costs this many times the next, so as not to flit between the two.
const ATTACK_THRESHOLD: f32 = 1.11;
/// A defence is kept at until it costs only this share of the next.
const DEFENCE_THRESHOLD: f32 = 0.13;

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
    /// The count of positions at which work pauses, short of the budget.
    pause_at: u64,
    nodes: Vec<Node>,
    by_hash: FxHashMap<u64, u32>,
    size: usize,
    /// The hashes of positions in which no VCF was found.
    vcf_failures: Vec<u64>,
    /// The fours on the way to the present position, in a search for a VCF.
    line: Vec<Square>,
    /// The attacker's moves on the way to the present position.
    path: Vec<Square>,
    killers: Killers,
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
            limits.nodes.unwrap_or(u64::MAX).clamp(1, MAX_VCF_FAILURES).next_power_of_two();
        Self {
            vcf_board: VcfBoard::of(&board),
            accumulator: Accumulator::new(board.model(), board.size()),
            board,
            attacker,
            table,
            budget: Budget::new(limits),
            pause_at: u64::MAX,
            nodes: Vec::new(),
            by_hash: FxHashMap::default(),
            size: 0,
            vcf_failures: vec![0; remembered as usize],
            line: Vec::new(),
            path: Vec::new(),
            killers: Killers::default(),
        }
    }

    /// A VCF for the attacker, who is to move: both sides' moves, up to the five.
    pub fn solve_vcf(&mut self) -> Option<Vec<Square>> {
        let line = self.long_vcf()?;
        let root = self.visit();
        self.nodes[root as usize] = Node::won_by(&line);
        self.principal_variation()
    }

    /// Any win for the attacker: both sides' moves, against a stubborn defence, up to the five.
    pub fn solve(&mut self) -> Option<Vec<Square>> {
        if self.prove(|_| false) { self.principal_variation() } else { None }
    }

    /// The same, but gives up once a win looks out of reach.
    pub fn solve_if_likely(&mut self) -> Option<Vec<Square>> {
        let is_proven = self.prove(|budget| budget.has_used(LEAST_SHARE));
        if is_proven { self.principal_variation() } else { None }
    }

    /// Asks `gives_up` from time to time, while a proof looks out of reach.
    fn prove(&mut self, gives_up: impl Fn(&Budget) -> bool) -> bool {
        let root = self.visit();
        let mut ceiling = OUT_OF_REACH;
        loop {
            self.search(root, PROVEN..ceiling);
            let node = &self.nodes[root as usize];
            if self.is_done_with(node) || gives_up(&self.budget) {
                return node.is_proven();
            }
            ceiling = ATTACK_THRESHOLD * node.proof_number;
        }
    }

    fn is_done_with(&self, node: &Node) -> bool {
        node.is_proven()
            || node.proof_number >= DISPROVEN
            || self.budget.is_spent()
            || self.budget.nodes >= self.pause_at
            || self.size > MAX_SIZE
    }

    /// The node for the present position.
    fn visit(&mut self) -> u32 {
        if let Some(&known) = self.by_hash.get(&self.vcf_board.hash()) {
            return known;
        }
        let node = self.expand();
        let id = self.nodes.len() as u32;
        self.size += NODE_WEIGHT + node.edges.len();
        self.nodes.push(node);
        self.by_hash.insert(self.vcf_board.hash(), id);
        id
    }

    fn role(&self) -> Role {
        if self.vcf_board.turn() == self.attacker { Role::Attacker } else { Role::Defender }
    }

    /// Works on a node until its proof number leaves the `thresholds`.
    fn search(&mut self, id: u32, thresholds: Range<f32>) {
        let role = self.role();
        let mut has_worked = false;
        loop {
            let choice = Node::update(&mut self.nodes, id, role);
            let node = &mut self.nodes[id as usize];
            if (node.is_proven() || choice.is_none())
                && let Some(threatened_vcf) = node.unchecked.take()
            {
                self.complete_defence(id, &threatened_vcf);
                continue;
            }
            let Some(choice) = choice else { return };
            let node = &self.nodes[id as usize];
            if role == Role::Attacker && node.is_proven() {
                let winner = node.edges[choice.index].square();
                self.killers.note(&self.path, self.vcf_board.last_move(), winner);
            }
            if self.is_done_with(node) || (has_worked && !thresholds.contains(&node.proof_number)) {
                return;
            }
            self.descend(id, &choice, &thresholds);
            has_worked = true;
        }
    }

    /// Works on the chosen edge of a node, until another would be chosen or the node would leave
    /// its `thresholds`.
    fn descend(&mut self, id: u32, choice: &Choice, thresholds: &Range<f32>) {
        let role = self.role();
        let edge = self.nodes[id as usize].edges[choice.index];
        let Range { mut start, mut end } = *thresholds;
        match role {
            Role::Attacker => end = end.min(ATTACK_THRESHOLD * choice.runner_up),
            Role::Defender => {
                start = (start - choice.others).max(DEFENCE_THRESHOLD * choice.runner_up);
                end -= choice.others;
            }
        }
        let penalty = edge.penalty(&self.nodes, role);

        let path_len = self.path.len();
        let node_count = self.nodes.len();
        if role == Role::Attacker {
            self.path.push(edge.square());
        }
        self.after(edge.square(), |solver| {
            if let Some(child) = edge.node() {
                solver.search(child, start - penalty..end - penalty);
            } else {
                let child = solver.visit();
                solver.nodes[id as usize].edges[choice.index].lead_to(child);
            }
        });
        self.nodes[id as usize].work += (self.nodes.len() - node_count) as u32;
        self.path.truncate(path_len);
    }

    /// Follows the proof from the present position, where the attacker is known to win.
    fn principal_variation(&mut self) -> Option<Vec<Square>> {
        // What is left to look up is already proven, so it may run a little over.
        let nodes = self.budget.nodes;
        self.budget = Budget::new(Limits::default().nodes(nodes + 100_000));
        self.budget.nodes = nodes;
        self.size = 0;

        let mut line = Vec::new();
        // The attacker's moves that are left of a VCF, once the proof has come to one.
        let mut vcf = Vec::new();
        loop {
            let role = self.role();
            let mut principal = None;
            if vcf.is_empty() || (role == Role::Attacker && !self.still_wins(&vcf)) {
                let id = self.visit();
                self.search(id, PROVEN..DISPROVEN);
                let node = &self.nodes[id as usize];
                if !node.is_proven() {
                    return None;
                }
                vcf = node.vcf.to_vec();
                principal = node.principal(&self.nodes, role).map(|edge| edge.square);
            }
            let next = match role {
                _ if vcf.is_empty() => principal.or_else(|| self.any_legal_move())?,
                Role::Defender => self.answers_to_four().pop()?,
                Role::Attacker => {
                    if let Some(five) = self.vcf_board.fives(self.attacker).next() {
                        line.push(five);
                        return Some(line);
                    }
                    vcf.remove(0)
                }
            };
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

    /// What `look` finds with a stone on `square`, which is then taken back.
    fn after<T>(&mut self, square: Square, look: impl FnOnce(&mut Self) -> T) -> T {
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
