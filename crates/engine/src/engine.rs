use std::thread;

use fastrand::Rng;
use gomoku_rules::{Point, Position};

use crate::{
    Level, Limits, Report, Stop, beginner,
    board::Board,
    eval::Model,
    search::{Params, Search, TranspositionTable},
    square::SquareSet,
};

const TABLE_BYTES: usize = 16 << 20;
/// What a search needs of the table for each node that it may visit.
const BYTES_PER_NODE: usize = 32;

/// Finds moves. It owns a transposition table, so keep one for each thread that starts searches.
pub struct Engine {
    pub(crate) model: &'static Model,
    pub(crate) table: TranspositionTable,
    params: Params,
    max_table_bytes: usize,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_table_size(TABLE_BYTES)
    }
}

impl Engine {
    /// An engine whose table grows to at most 16 MB.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// An engine whose table grows to at most this many bytes.
    #[must_use]
    pub fn with_table_size(bytes: usize) -> Self {
        Self {
            model: Model::embedded(),
            table: TranspositionTable::default(),
            params: Params::default(),
            max_table_bytes: bytes,
        }
    }

    /// An engine with other weights than the embedded ones.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_model(model: &'static Model) -> Self {
        Self { model, ..Self::default() }
    }

    /// This engine with other search parameters than the tuned ones.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_params(self, params: Params) -> Self {
        Self { params, ..self }
    }

    /// The move that `level` plays, or `None` if the position is decided.
    ///
    /// Below level 8 it depends only on the position, the level and `seed`.
    pub fn reply(&mut self, position: &Position, level: Level, seed: u64) -> Option<Point> {
        self.reply_within(position, level, seed, Limits::default())
    }

    /// Like [`reply`](Self::reply), but also keeps to the time, clock and stop signal of `outer`,
    /// and at level 8 uses its threads.
    pub fn reply_within(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        outer: Limits,
    ) -> Option<Point> {
        if position.verdict().is_some() {
            return None;
        }
        let mut board = Board::new(position, self.model);
        let mut rng = Rng::with_seed(seed ^ board.hash());
        if position.board().stones().next().is_none() {
            return near_the_centre(position, &mut rng);
        }
        let profile = match level.profile() {
            Some(profile) if rng.f32() >= profile.beginner_rate => profile,
            _ => return beginner::reply(position, &board, &mut rng),
        };

        let mut limits = Limits {
            time: profile.limits.time.into_iter().chain(outer.time).min(),
            helpers: if level == Level::MAX { outer.helpers } else { 0 },
            clock: outer.clock,
            stop: outer.stop,
            ..profile.limits
        };
        if board.defences().is_some_and(|moves| moves.len() == 1) {
            limits = limits.depth(1);
        }
        self.clear_table(&limits);
        let noise = || rng.i32(0..=profile.noise);
        let report = self.run(board, &limits, &SquareSet::default(), noise)?;
        Some(report.best)
    }

    /// The best move within `limits`, or `None` if the position is decided.
    ///
    /// It builds on what earlier searches have left in the table.
    #[expect(clippy::needless_pass_by_value, reason = "limits are built for one call")]
    pub fn search(&mut self, position: &Position, limits: Limits) -> Option<Report> {
        if position.verdict().is_some() {
            return None;
        }
        if self.table.bytes() + 64 < self.table_bytes(&limits) || self.table.bytes() == 0 {
            self.table.reset(self.table_bytes(&limits));
        }
        self.run(Board::new(position, self.model), &limits, &SquareSet::default(), || 0)
    }

    /// Searches the moves that are not `excluded`. `noise` gives a bonus for each in turn.
    pub(crate) fn run(
        &mut self,
        board: Board,
        limits: &Limits,
        excluded: &SquareSet,
        noise: impl FnMut() -> i32,
    ) -> Option<Report> {
        self.table.new_generation();
        let search = |board, limits| Search::new(board, &self.table, self.params, limits);
        let done = Stop::default();
        thread::scope(|scope| {
            // Lazy SMP: helpers only fill the table. A little noise sends them down different lines.
            let help = |seed| {
                let board = board.clone();
                let limits = limits.clone().stop(done.clone());
                let mut rng = Rng::with_seed(seed as u64);
                scope.spawn(move || search(board, limits).run(excluded, || rng.i32(0..8)))
            };
            let helpers: Vec<_> = (0..limits.helpers).map(help).collect();
            let report = search(board, limits.clone()).run(excluded, noise);
            done.raise();
            let helped: u64 =
                helpers.into_iter().filter_map(|helper| helper.join().ok()?).map(|r| r.nodes).sum();
            report.map(|report| Report { nodes: report.nodes + helped, ..report })
        })
    }

    /// Empties the table, so that the next search does not depend on what came before.
    pub(crate) fn clear_table(&mut self, limits: &Limits) {
        self.table.reset(self.table_bytes(limits));
    }

    fn table_bytes(&self, limits: &Limits) -> usize {
        let wanted = limits
            .nodes
            .map_or(usize::MAX, |nodes| (nodes as usize).saturating_mul(BYTES_PER_NODE));
        wanted.min(self.max_table_bytes)
    }
}

/// The centre of the board or a point beside it.
fn near_the_centre(position: &Position, rng: &mut Rng) -> Option<Point> {
    let middle = position.size().get().div_ceil(2);
    Point::new(middle, middle)?.offset(rng.i8(-1..=1), rng.i8(-1..=1))
}
