//! Sorts the legal moves into those that are proven to lose and those that may hold.

use gomoku_rules::{Color, Point, Position};

use crate::{
    ForcedWin, Limits,
    eval::Model,
    search::TranspositionTable,
    solver::Solver,
    square::{Square, SquareSet},
};

/// Enough to refute a move that ignores a plain threat.
pub const GLANCE_NODES: u64 = 64;
/// A threat gets this fraction of the positions, as it has to be proven again for every move.
const THREAT_SHARE: u64 = 50;
/// The most that is spent on finding a threat.
const MAX_THREAT_NODES: u64 = 4_000;

pub struct Defences<'a> {
    solver: Solver<'a>,
    attacker: Color,
    /// The legal moves that have not been refuted.
    open: SquareSet,
    refuted: SquareSet,
    /// The refuted move that holds out longest, and for how many plies.
    stubbornest: Option<(Square, u32)>,
}

impl<'a> Defences<'a> {
    /// The defences of the side to move, none of them tested yet.
    pub fn new(position: &Position, hints: &'a TranspositionTable, limits: Limits) -> Self {
        let attacker = !position.turn();
        Self {
            solver: Solver::new(position, attacker, Model::guide(), hints, limits),
            attacker,
            open: position.legal_moves().map(Square::from).collect(),
            refuted: SquareSet::default(),
            stubbornest: None,
        }
    }

    pub const fn open(&self) -> &SquareSet {
        &self.open
    }

    pub const fn refuted(&self) -> &SquareSet {
        &self.refuted
    }

    /// How many positions have been visited.
    pub const fn nodes(&self) -> u64 {
        self.solver.budget.nodes
    }

    /// Takes a proof from elsewhere that `square` loses.
    pub fn rule_out(&mut self, square: Square) {
        self.open.set(square, false);
        self.refuted.insert(square);
    }

    /// Spends up to about `nodes` on `square`, and says whether it is now refuted.
    pub fn refute(&mut self, square: Square, nodes: u64) -> bool {
        let Some(plies) = self.solver.refute(square, nodes) else { return false };
        self.rule_out(square);
        if self.stubbornest.is_none_or(|(_, longest)| plies > longest) {
            self.stubbornest = Some((square, plies));
        }
        true
    }

    /// Spends up to about `nodes` on each open move, and says whether the limits allowed that.
    pub fn sift(&mut self, nodes: u64) -> bool {
        self.open.iter().all(|square| {
            self.refute(square, nodes);
            !self.solver.budget.is_spent()
        })
    }

    /// If a threat is proven, the moves after which no win is found within the limits.
    ///
    /// It gives `None` too if there was no time to give each move what the threat took, as an idle
    /// move would then pass for a defence.
    pub fn against_threat(&mut self) -> Option<Vec<Point>> {
        let allowed = self.solver.budget.limits.nodes.map_or(u64::MAX, |all| all / THREAT_SHARE);
        if !self.solver.has_threat(allowed.min(MAX_THREAT_NODES)) {
            return None;
        }
        let needed = self.nodes();
        let mut nodes = GLANCE_NODES;
        let mut is_thorough = false;
        loop {
            let before = self.nodes();
            if !self.sift(nodes) {
                break;
            }
            // If no move used what it was given, there is nothing left to try against any.
            let is_exhausted = self.nodes() - before < nodes;
            is_thorough = nodes >= needed || is_exhausted;
            if is_exhausted {
                break;
            }
            nodes *= 2;
        }
        (is_thorough || self.open.is_empty()).then(|| self.open.iter().map(Square::point).collect())
    }

    /// The attacker's win against the most stubborn defence, if every move is refuted.
    pub fn into_proof(self) -> Option<ForcedWin> {
        let (defence, _) = self.stubbornest.filter(|_| self.open.is_empty())?;
        Some(ForcedWin::new(self.attacker, self.solver.refutation(defence)?))
    }
}
