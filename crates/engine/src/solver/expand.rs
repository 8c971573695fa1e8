//! What a position comes to at first sight: a proof, a disproof, or moves to look into.

use super::{Edge, Node, Solver};
use crate::{
    eval,
    pattern::Rank,
    score::{SCALE, is_loss, is_win},
    square::{Square, SquareSet},
};

/// How many fours are tried to see a win at once, or to see whether a move threatens one.
const GLANCE: u32 = 30;
/// The proof number of a good attack in a good position.
const ATTACK_COST: f32 = 2.0;
/// How fast that grows, exponentially, with each unit of log-odds that the move lies below the best,
/// and that the position lies below a comfortable score.
const GROWTH: (f32, f32) = (0.25, 0.8);
const COMFORTABLE: i32 = 1_000;
const MAX_SHORTFALL: i32 = 1_600;
/// How far below the best a move that makes not even a two may lie.
const QUIET_MARGIN: i32 = 800;
/// What an attack's promise gains from having won somewhere.
const WINNER_BONUS: i32 = 400;
/// What it gains from having beaten this defence, from having won after the same attacks, and from
/// being the main search's choice.
const HINT_BONUSES: [i32; 3] = [1_000, 1_000, 600];
/// How much dearer other attacks are, where the main search has found a win.
const DOUBT: u32 = 30;

impl Solver<'_> {
    pub(super) fn expand(&mut self) -> Node {
        self.budget.count_node();
        if self.sketch.turn() == self.attacker {
            self.expand_attack()
        } else {
            self.expand_defence()
        }
    }

    fn expand_attack(&mut self) -> Node {
        let us = self.attacker;
        if let Some(line) = self.win_by_fours(GLANCE) {
            return Node::won_by(line);
        }
        if let Some(blocks) = self.sketch.five_stoppers() {
            let blocks = blocks.into_iter().filter(|&square| self.sketch.allows(square, us));
            return Node::open(blocks.map(|square| Edge::new(square, 1, 1)).collect(), true);
        }
        self.board.follow(&self.sketch);
        let (squares, mut moves) = (
            self.board.defences().unwrap_or_else(|| self.board.candidates()),
            Vec::with_capacity(self.board.size().area()),
        );
        eval::promises(&self.board, &mut self.network, &squares, &mut moves);
        let stored = self.table.probe(self.board.hash(), 0);
        let (searched, usual) =
            (stored.and_then(|entry| entry.best), self.precedents.sequel(&self.path));
        let refutation = self.sketch.last().and_then(|last| self.precedents.refutation(last));
        for (square, promise) in &mut moves {
            *promise += WINNER_BONUS * i32::from(self.precedents.has_won(*square));
            for (hinted, bonus) in [refutation, usual, searched].into_iter().zip(HINT_BONUSES) {
                *promise += bonus * i32::from(hinted == Some(*square));
            }
        }
        let top = moves.iter().map(|&(_, promise)| promise).max().unwrap_or(0);
        let fixed = eval::evaluate(&self.board, &mut self.network);
        let score = stored.filter(|entry| entry.settles(fixed)).map_or(fixed, |entry| entry.score);
        let shortfall = (COMFORTABLE - score).clamp(0, MAX_SHORTFALL);
        let known = searched.filter(|&square| is_win(score) && squares.contains(square));

        let mut edges = Vec::with_capacity(moves.len());
        for (square, promise) in moves {
            let plausible =
                self.board.rank(square, us) >= Rank::Two || top - promise < QUIET_MARGIN;
            if (plausible || known == Some(square)) && self.board.allows(square, us) {
                let cost = self.attack_cost(square, top - promise, shortfall);
                let cost =
                    known.map_or(cost, |known| if known == square { 1 } else { DOUBT * cost });
                edges.push(Edge::new(square, cost, 1));
            }
        }
        Node::open(edges, true)
    }

    /// Dearer for a move that may threaten nothing, leads nowhere, or builds on no recent attack.
    fn attack_cost(&self, square: Square, lag: i32, shortfall: i32) -> u32 {
        let rank = self.board.rank(square, self.attacker);
        let related = self.path.is_empty()
            || self.path.iter().rev().take(4).any(|own| own.shares_a_five_with(square));
        let handicap = if rank < Rank::Three || rank == Rank::Four { 2.0 } else { 1.0 }
            + if related { 0.0 } else { 0.5 };
        let exponent = (GROWTH.0 * lag as f32 + GROWTH.1 * shortfall as f32) / SCALE;
        (ATTACK_COST * handicap * exponent.min(12.0).exp()) as u32
    }

    fn expand_defence(&mut self) -> Node {
        let us = !self.attacker;
        if self.sketch.has_five(us) || self.any_legal_move().is_none() {
            return Node::lost();
        }
        if self.sketch.has_five(!us) {
            let answers = self.answers_to_four();
            return Node::open(
                answers.into_iter().map(|square| Edge::new(square, 1, 1)).collect(),
                false,
            );
        }
        self.sketch.pass();
        let threat = self.win_by_fours(GLANCE);
        self.sketch.pass();
        if let Some(line) = threat {
            let likely = self.likely_defences(&line);
            return Node::threatened(self.defence_edges(&likely), line);
        }
        // A quiet attack is tried against every answer, but only on the main search's word.
        if self.table.probe(self.sketch.hash(), 0).is_some_and(|entry| is_loss(entry.score)) {
            let all =
                self.sketch.vacant().iter().filter(|&at| self.sketch.allows(at, us)).collect();
            return Node::open(self.defence_edges(&all), false);
        }
        Node::lost()
    }

    /// Adds the defences that a node has put off looking for, now that the likely ones are refuted.
    pub(super) fn complete_defence(&mut self, id: u32, threat: &[Square]) {
        let mut edges = std::mem::take(&mut self.nodes[id as usize].edges);
        let others = self.other_defences(threat, &edges.iter().map(|edge| edge.square).collect());
        edges.extend(self.defence_edges(&others));
        self.nodes[id as usize] = Node::open(edges, false);
    }

    /// The likeliest defence comes first, as it refutes a false attack soonest. Fours come late.
    fn defence_edges(&mut self, defences: &SquareSet) -> Vec<Edge> {
        self.board.follow(&self.sketch);
        let mut moves = Vec::new();
        eval::promises(&self.board, &mut self.network, defences, &mut moves);
        let top = moves.iter().map(|&(_, promise)| promise).max().unwrap_or(0);
        let edge = |(square, promise): (Square, i32)| {
            let delay = if self.board.rank(square, !self.attacker) >= Rank::Four { 2 } else { 0 };
            Edge::new(
                square,
                ATTACK_COST as u32,
                1 + delay + ((top - promise) as f32 / SCALE) as u32,
            )
        };
        moves.into_iter().map(edge).collect()
    }
}
