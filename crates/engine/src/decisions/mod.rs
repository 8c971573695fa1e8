//! The decisions in a game that are not moves: draws, and the steps of the openings.
//!
//! Each searches a fixed number of positions afresh. Of its `limits`, only the time, the clock and
//! the stop count.

mod book;
mod judge;
mod renju;
mod turn;

use fastrand::Rng;
use gomoku_rules::{Color, Point, Position};
use judge::Judge;

use crate::{Engine, Limits, Score};

/// How many swap2 openings get a short search.
const OPENINGS: usize = 24;
/// How many of those get a longer one.
const SHORTLIST: usize = 4;
const SHORTLIST_NODES: u64 = 1_000;
const DECISION_NODES: u64 = 20_000;

impl Engine {
    /// Whether `color` has room left for a five and is not clearly losing.
    pub fn can_expect_to_win(&mut self, position: &Position, color: Color, limits: Limits) -> bool {
        Judge::new(&mut self.repeatable, DECISION_NODES, limits).can_expect_to_win(position, color)
    }

    /// The colour that the engine would rather play from here.
    pub fn better_color(&mut self, position: &Position, limits: Limits) -> Color {
        let score = Judge::new(&mut self.repeatable, 4 * DECISION_NODES, limits).score(position);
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
        let mut judge = Judge::new(&mut self.repeatable, SHORTLIST_NODES, limits);
        let mut openings: Vec<_> =
            (0..OPENINGS).map(|_| scatter(position, count, &mut rng)).collect();
        openings.sort_by_cached_key(|opening| judge.score(opening).0.abs());
        openings.truncate(SHORTLIST);
        judge.nodes = DECISION_NODES;
        let best = openings.iter().min_by_key(|opening| judge.score(opening).0.abs());
        best.map_or_else(Vec::new, |opening| opening.moves()[position.moves().len()..].to_vec())
    }
}

/// Adds `count` random moves within three steps of the last stone, or of any point.
fn scatter(position: &Position, count: usize, rng: &mut Rng) -> Position {
    let mut position = position.clone();
    for _ in 0..count {
        let last = position.moves().last().copied();
        let is_near = |point: &Point| last.is_none_or(|at| at.distance(*point) <= 3);
        let choices: Vec<_> = position.legal_moves().filter(is_near).collect();
        let Some(point) = rng.choice(choices) else { break };
        position.play(point).expect("the choices are legal");
    }
    position
}
