//! The decisions in a game that are not moves: draw offers and the swap2 opening.
//!
//! Each searches a fixed number of positions afresh. Of its `limits`, only the time, the clock and
//! the stop count.

use fastrand::Rng;
use gomoku_rules::{Color, Point, Position};

use crate::{Engine, Limits, Score, pattern::Shape, search::Budget, square::SquareSet};

/// The engine gives up hope of winning below this chance. It is low because the chance assumes an
/// opponent as strong as the engine, against whom white is far behind from the first move.
const HOPELESS: f32 = 0.03;
/// How many swap2 openings get a short search.
const OPENINGS: usize = 24;
/// How many of those get a longer one.
const SHORTLIST: usize = 4;
const SHORTLIST_NODES: u64 = 1_000;
const DECISION_NODES: u64 = 20_000;

impl Engine {
    /// Whether `color` has room left for a five and is not clearly losing.
    pub fn can_expect_to_win(&mut self, position: &Position, color: Color, limits: Limits) -> bool {
        let board = self.repeatable.board(position);
        let mut lines =
            board.vacant().iter().flat_map(|at| board.cell(at).shapes[color.index()].all());
        let score = self.fresh_score(position, DECISION_NODES, &Budget::new(limits));
        let own = if position.turn() == color { score } else { -score };
        lines.any(|shape| shape > Shape::Foul) && own.win_chance() > HOPELESS
    }

    /// The colour that the engine would rather play from here.
    pub fn better_color(&mut self, position: &Position, limits: Limits) -> Color {
        let score = self.fresh_score(position, 4 * DECISION_NODES, &Budget::new(limits));
        if score >= Score::default() { position.turn() } else { !position.turn() }
    }

    /// The next `count` moves of an opening that leaves the two colours as even as it can find.
    pub fn balanced_moves(
        &mut self,
        position: &Position,
        count: usize,
        seed: u64,
        limits: Limits,
    ) -> Vec<Point> {
        let mut rng = Rng::with_seed(seed);
        let budget = Budget::new(limits);
        let mut openings: Vec<_> =
            (0..OPENINGS).map(|_| scatter(position, count, &mut rng)).collect();
        openings.sort_by_cached_key(|opening| {
            self.fresh_score(opening, SHORTLIST_NODES, &budget).0.abs()
        });
        openings.truncate(SHORTLIST);
        let best = openings
            .iter()
            .min_by_key(|opening| self.fresh_score(opening, DECISION_NODES, &budget).0.abs());
        best.map_or_else(Vec::new, |opening| opening.moves()[position.moves().len()..].to_vec())
    }

    fn fresh_score(&mut self, position: &Position, nodes: u64, budget: &Budget) -> Score {
        if position.verdict().is_some() {
            return Score::default();
        }
        let limits = Limits { helpers: 0, ..budget.share(1.0).nodes(nodes) };
        let searcher = &mut self.repeatable;
        searcher.clear_table(&limits);
        let report = searcher.run(searcher.board(position), &limits, &SquareSet::default(), || 0);
        report.map_or_else(Score::default, |report| report.score)
    }
}

/// Adds `count` random moves within three steps of the last stone, or of any point.
fn scatter(position: &Position, count: usize, rng: &mut Rng) -> Position {
    let mut position = position.clone();
    for _ in 0..count {
        let last = position.moves().last().copied();
        let is_near = |point: &Point| {
            last.is_none_or(|at| {
                at.row().abs_diff(point.row()).max(at.col().abs_diff(point.col())) <= 3
            })
        };
        let choices: Vec<_> = position.legal_moves().filter(is_near).collect();
        let Some(point) = rng.choice(choices) else { break };
        position.play(point).expect("the choices are legal");
    }
    position
}
