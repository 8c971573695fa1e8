use fastrand::Rng;
use gomoku_rules::{Point, Position};

use crate::{
    Level, Limits, Report, Strength, beginner,
    eval::Model,
    profile::Profile,
    search::{Params, Searcher},
    square::{Square, SquareSet},
};

const TABLE_BYTES: usize = 16 << 20;
/// Ample for the longest search that starts afresh.
const REPEATABLE_TABLE_BYTES: usize = 4 << 20;

/// Finds moves. It owns a transposition table, so keep one for each thread that starts searches.
pub struct Engine {
    /// For level 8 and analysis. Each search builds on the last.
    pub(crate) strongest: Searcher,
    /// For every other strength, and the decisions that are not moves. Each search starts afresh.
    pub(crate) repeatable: Searcher,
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
            strongest: Searcher::new(Model::strongest(), Params::default(), bytes),
            repeatable: Searcher::new(
                Model::rated(),
                Params::RATED,
                bytes.min(REPEATABLE_TABLE_BYTES),
            ),
        }
    }

    /// An engine with other weights than the embedded ones.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_model(model: &'static Model) -> Self {
        let strongest = Searcher::new(model, Params::default(), TABLE_BYTES);
        Self { strongest, ..Self::default() }
    }

    /// This engine with other search parameters than the tuned ones.
    #[cfg(feature = "training")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_params(mut self, params: Params) -> Self {
        self.strongest.params = params;
        self
    }

    /// The move that `level` plays, or `None` if the position is decided.
    ///
    /// Below level 8 it depends only on the position, the level and `seed`. Level 8 builds on what
    /// earlier searches have left in the table, from whichever game.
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
        self.reply_at(position, level.into(), seed, outer)
    }

    /// Like [`reply_within`](Self::reply_within), at any strength.
    pub fn reply_at(
        &mut self,
        position: &Position,
        strength: Strength,
        seed: u64,
        outer: Limits,
    ) -> Option<Point> {
        if position.verdict().is_some() {
            return None;
        }
        let profile = strength.profile();
        let is_strongest = profile == Profile::STRONGEST;
        let searcher = if is_strongest { &mut self.strongest } else { &mut self.repeatable };
        let mut board = searcher.board(position);
        let mut rng = Rng::with_seed(seed ^ board.hash());
        if position.board().stones().next().is_none() {
            return near_the_centre(position, &mut rng);
        }
        if profile.is_beginners_move(&mut rng) {
            return beginner::reply(position, &board, profile.oversight_rate, &mut rng);
        }

        let own = profile.limits(&mut rng);
        let mut limits = Limits {
            time: own.time.into_iter().chain(outer.time).min(),
            helpers: if is_strongest { outer.helpers } else { 0 },
            clock: outer.clock,
            stop: outer.stop,
            ..own
        };
        if board.defences().is_some_and(|moves| moves.len() == 1) {
            limits = limits.depth(1);
        }
        if is_strongest {
            searcher.keep_table(&limits);
        } else {
            searcher.clear_table(&limits);
        }
        let mut noise = || rng.i32(0..=profile.noise);
        let excluded = far_from_a_lone_stone(position, &limits);
        let report = searcher.run_with_noise(board, &limits, &excluded, &mut noise)?;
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
        let searcher = &mut self.strongest;
        searcher.keep_table(&limits);
        searcher.run(searcher.board(position), &limits, &SquareSet::default())
    }
}

/// The centre of the board or a point beside it.
fn near_the_centre(position: &Position, rng: &mut Rng) -> Option<Point> {
    let middle = position.size().get().div_ceil(2);
    Point::new(middle, middle)?.offset(rng.i8(-1..=1), rng.i8(-1..=1))
}

/// A search of a ply or two cannot tell the answers to a first stone apart, and favours the distant
/// ones. People play beside it.
fn far_from_a_lone_stone(position: &Position, limits: &Limits) -> SquareSet {
    let is_shallow = limits.depth.is_some_and(|plies| plies <= 2);
    let mut stones = position.board().stones();
    match (stones.next(), stones.next()) {
        (Some((stone, _)), None) if is_shallow => {
            let vacancies = position.board().vacancies().map(Square::from);
            vacancies.filter(|square| square.distance(stone.into()) > 1).collect()
        }
        _ => SquareSet::default(),
    }
}
