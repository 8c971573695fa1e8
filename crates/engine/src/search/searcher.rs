//! What lasts from one search to the next, and the threads that a search runs on.

use std::thread;

use fastrand::Rng;
use gomoku_rules::Position;

use super::{Limits, Params, Report, Search, Stop, TranspositionTable};
use crate::{board::Board, eval::Model, square::SquareSet};

/// What a search needs of the table for each node that it may visit.
const BYTES_PER_NODE: usize = 32;
/// The most that a helper thread overrates a move by, which sends it down different lines.
const HELPER_NOISE: i32 = 7;

pub struct Searcher {
    pub model: &'static Model,
    pub params: Params,
    pub table: TranspositionTable,
    max_table_bytes: usize,
}

impl Searcher {
    pub fn new(model: &'static Model, params: Params, max_table_bytes: usize) -> Self {
        Self { model, params, table: TranspositionTable::default(), max_table_bytes }
    }

    pub fn board(&self, position: &Position) -> Board {
        Board::new(position, self.model)
    }

    /// Empties the table, so that the next search does not depend on what came before.
    pub fn clear_table(&mut self, limits: &Limits) {
        self.table.reset(self.table_bytes(limits));
    }

    /// Keeps the table, unless it is too small for `limits`.
    pub fn keep_table(&mut self, limits: &Limits) {
        if !self.table.has_room(self.table_bytes(limits)) {
            self.clear_table(limits);
        }
    }

    fn table_bytes(&self, limits: &Limits) -> usize {
        let nodes = limits.nodes.map_or(usize::MAX, |nodes| nodes as usize);
        nodes.saturating_mul(BYTES_PER_NODE).min(self.max_table_bytes)
    }

    /// Searches the moves that are not `excluded`.
    pub fn run(&mut self, board: Board, limits: &Limits, excluded: &SquareSet) -> Option<Report> {
        self.run_with_noise(board, limits, excluded, &mut || 0)
    }

    /// The same, with `noise` to give a bonus for each move in turn.
    pub fn run_with_noise(
        &mut self,
        board: Board,
        limits: &Limits,
        excluded: &SquareSet,
        noise: &mut dyn FnMut() -> i32,
    ) -> Option<Report> {
        self.table.new_generation();
        self.run_on_threads(board, limits, excluded, noise)
    }

    /// Searches as a part of the last search. A solver may be reading the table meanwhile.
    pub fn resume(&self, board: Board, limits: &Limits, excluded: &SquareSet) -> Option<Report> {
        self.run_on_threads(board, limits, excluded, &mut || 0)
    }

    fn run_on_threads(
        &self,
        board: Board,
        limits: &Limits,
        excluded: &SquareSet,
        noise: &mut dyn FnMut() -> i32,
    ) -> Option<Report> {
        let search = |board, limits| Search::new(board, &self.table, self.params, limits);
        let done = Stop::default();
        thread::scope(|scope| {
            // Lazy SMP: helpers only fill the table.
            let help = |seed| {
                let board = board.clone();
                let limits = limits.clone().stop(done.clone());
                let mut rng = Rng::with_seed(seed as u64);
                scope.spawn(move || {
                    search(board, limits).run(excluded, &mut || rng.i32(0..=HELPER_NOISE))
                })
            };
            let helpers: Vec<_> = (0..limits.helpers).map(help).collect();
            let report = search(board, limits.clone()).run(excluded, noise);
            done.raise();
            let helper_reports = helpers.into_iter().filter_map(|helper| helper.join().ok()?);
            let helper_nodes: u64 = helper_reports.map(|report| report.nodes).sum();
            report.map(|report| Report { nodes: report.nodes + helper_nodes, ..report })
        })
    }
}
