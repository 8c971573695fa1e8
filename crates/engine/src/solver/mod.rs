//! Proves wins by threats, with depth-first proof-number search.
//!
//! The attacker may play anything that threatens a win by fours. The defender gets every move that
//! could answer it, counter-fours included, so a proof is sound. A disproof only means that no such
//! win was found.

mod defences;
mod expand;
mod fours;
mod node;
mod precedents;

use gomoku_rules::Color;
use node::{CERTAIN, Edge, Node};
use precedents::Precedents;
use rustc_hash::FxHashMap;

use crate::{
    Limits,
    board::{Board, Sketch},
    eval::Network,
    search::{Budget, Table},
    square::Square,
};

/// Keeps the graph to about 45 MB.
const MAX_SIZE: usize = 2_000_000;
/// What a node weighs in that size, where an edge weighs one.
const NODE_WEIGHT: usize = 6;
/// A proof number from which a proof is hardly ever found.
const OUT_OF_REACH: u32 = 20_000;

pub struct Solver<'a> {
    /// The present position.
    sketch: Sketch,
    /// It catches up with the sketch only where moves are to be ranked.
    board: Board,
    network: Network,
    attacker: Color,
    /// What the main search has found, as hints.
    table: &'a Table,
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
    pub fn new(board: Board, attacker: Color, table: &'a Table, limits: Limits) -> Self {
        Self {
            sketch: Sketch::of(&board),
            network: Network::new(board.model(), board.size()),
            board,
            attacker,
            table,
            budget: Budget::new(limits),
            nodes: Vec::new(),
            by_hash: FxHashMap::default(),
            size: 0,
            no_fours: vec![0; 1 << 17],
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
        self.solve_up_to(CERTAIN)
    }

    /// The same, but gives up once a win looks out of reach.
    pub fn solve_if_likely(&mut self) -> Option<Vec<Square>> {
        self.solve_up_to(OUT_OF_REACH)
    }

    fn solve_up_to(&mut self, proof_bound: u32) -> Option<Vec<Square>> {
        let root = self.visit();
        self.search(root, proof_bound, CERTAIN);
        (self.nodes[root as usize].proof == 0).then(|| self.main_line())?
    }

    /// The node for the present position.
    fn visit(&mut self) -> u32 {
        if let Some(&known) = self.by_hash.get(&self.sketch.hash()) {
            return known;
        }
        let (node, id) = (self.expand(), self.nodes.len() as u32);
        self.size += NODE_WEIGHT + node.edges.len();
        self.nodes.push(node);
        self.by_hash.insert(self.sketch.hash(), id);
        id
    }

    /// Works on a node until one of its numbers reaches its bound.
    fn search(&mut self, id: u32, proof_bound: u32, disproof_bound: u32) {
        let attacking = self.sketch.turn() == self.attacker;
        loop {
            let choice = Node::refresh(&mut self.nodes, id, attacking);
            let node = &mut self.nodes[id as usize];
            if let Some(threat) = node.unchecked.take_if(|_| node.proof == 0 || choice.is_none()) {
                self.complete_defence(id, &threat);
                continue;
            }
            let Some((index, runner_up)) = choice else { return };
            let node = &self.nodes[id as usize];
            let edge = node.edges[index];
            if attacking && node.proof == 0 {
                self.precedents.note(&self.path, self.sketch.last(), edge.square);
            }
            if node.proof >= proof_bound
                || node.disproof >= disproof_bound
                || self.budget.is_spent()
                || self.size > MAX_SIZE
            {
                return;
            }
            // A little slack keeps the search from flitting between two children.
            let until_second = runner_up.saturating_add(runner_up / 2 + 1);
            let (proof, disproof) = edge.numbers(&self.nodes);
            let bounds = if attacking {
                (proof_bound.min(until_second), disproof_bound - node.disproof + disproof)
            } else {
                (proof_bound - node.proof + proof, disproof_bound.min(until_second))
            };
            let depth = self.path.len();
            self.path.extend(attacking.then_some(edge.square));
            self.with(edge.square, |solver| match edge.node {
                Some(child) => solver.search(child, bounds.0, bounds.1),
                None => solver.nodes[id as usize].edges[index].node = Some(solver.visit()),
            });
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
            let attacking = self.sketch.turn() == self.attacker;
            if fours.is_empty() || attacking && !self.still_wins(&fours) {
                let id = self.visit();
                self.search(id, CERTAIN, CERTAIN);
                let node = Some(&self.nodes[id as usize]).filter(|node| node.proof == 0)?;
                fours.clone_from(&node.fours);
                if fours.is_empty() {
                    let next = node
                        .principal_edge(&self.nodes, attacking)
                        .or_else(|| self.any_legal_move())?;
                    line.push(next);
                    self.sketch.play(next);
                    continue;
                }
            }
            if let Some(five) = self.sketch.fives(self.attacker).next().filter(|_| attacking) {
                line.push(five);
                return Some(line);
            }
            let next = if attacking { fours.remove(0) } else { self.answers_to_four().pop()? };
            line.push(next);
            self.sketch.play(next);
        }
    }

    fn any_legal_move(&mut self) -> Option<Square> {
        self.sketch.vacant().iter().find(|&square| self.sketch.allows(square, self.sketch.turn()))
    }

    fn with<T>(&mut self, square: Square, look: impl FnOnce(&mut Self) -> T) -> T {
        self.budget.count_node();
        self.sketch.play(square);
        let seen = look(self);
        self.sketch.undo();
        seen
    }
}
