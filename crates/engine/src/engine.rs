use std::time::Duration;

use fastrand::Rng;
use gomoku_rules::{Point, Position};

use crate::{
    Level, Limits, Report, beginner,
    board::Board,
    search::{Search, Table},
};

const TABLE_BYTES: usize = 16 << 20;

/// Finds moves. It owns a hash table of up to 16 MB, so keep one for each thread that searches.
#[derive(Default)]
pub struct Engine {
    table: Table,
}

impl Engine {
    /// An engine that has not yet allocated its table.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The move that `level` plays, or `None` if the position is decided.
    ///
    /// Below level 8 it depends only on the position, the level and `seed`.
    pub fn reply(&mut self, position: &Position, level: Level, seed: u64) -> Option<Point> {
        self.reply_within(position, level, seed, Duration::MAX)
    }

    /// Like [`reply`](Self::reply), but settles for the best move so far once `time` has passed.
    pub fn reply_within(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        time: Duration,
    ) -> Option<Point> {
        if position.verdict().is_some() {
            return None;
        }
        let mut board = Board::new(position);
        let mut rng = Rng::with_seed(seed ^ board.hash());
        if position.board().stones().next().is_none() {
            return near_the_centre(position, &mut rng);
        }
        let Some(style) = level.style() else { return beginner::reply(position, &mut rng) };

        let mut limits = style.limits;
        limits.time = Some(limits.time.map_or(time, |own| own.min(time)));
        if board.defences().is_some_and(|moves| moves.iter().count() == 1) {
            limits = limits.depth(1);
        }
        Some(self.run(position, limits, || rng.i32(0..=style.whim))?.best)
    }

    /// The best move within `limits`, or `None` if the position is decided.
    pub fn search(&mut self, position: &Position, limits: Limits) -> Option<Report> {
        self.run(position, limits, || 0)
    }

    fn run(
        &mut self,
        position: &Position,
        limits: Limits,
        bias: impl FnMut() -> i32,
    ) -> Option<Report> {
        if position.verdict().is_some() {
            return None;
        }
        // A search starts afresh, so that its result does not depend on what came before.
        let wanted = limits.nodes.map_or(TABLE_BYTES, |nodes| (nodes as usize).saturating_mul(8));
        self.table.reset(wanted.min(TABLE_BYTES));
        self.table.grow_older();
        Search::new(position, &self.table, limits).run(bias)
    }
}

/// The centre of the board or a point beside it.
fn near_the_centre(position: &Position, rng: &mut Rng) -> Option<Point> {
    let middle = position.size().get().div_ceil(2);
    Point::new(middle, middle)?.offset(rng.i8(-1..=1), rng.i8(-1..=1))
}
