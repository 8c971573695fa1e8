//! Scores positions by searches that start afresh, so that a decision depends on nothing before it.

use std::cmp::Reverse;

use gomoku_rules::{Color, Point, Position, Symmetries, referee::Zone};

use super::book::Candidate;
use crate::{
    Limits, Score,
    eval::{self, Accumulator},
    pattern::Shape,
    search::{Budget, Searcher},
    square::{Square, SquareSet},
};

/// The engine gives up hope of winning at this score of the rated model's, which wins 3 games in 100.
/// It is low because that assumes an opponent as strong as the engine, against whom white is far
/// behind from the first move.
const HOPELESS: Score = Score(-911);
/// How many more points get a search than are wanted, in case the policy has misjudged some.
const SPARE_POINTS: usize = 6;

pub struct Judge<'a> {
    searcher: &'a mut Searcher,
    /// Only its time, clock and stop count.
    budget: Budget,
    /// How many positions the answer to one question may take.
    pub nodes: u64,
}

impl<'a> Judge<'a> {
    pub fn new(searcher: &'a mut Searcher, nodes: u64, limits: Limits) -> Self {
        Self { searcher, budget: Budget::new(limits), nodes }
    }

    /// The worth of `position` to the side to move.
    pub fn score(&mut self, position: &Position) -> Score {
        self.score_within(position, self.nodes)
    }

    /// Whether `color` has room left for a five and is not clearly losing.
    pub fn can_expect_to_win(&mut self, position: &Position, color: Color) -> bool {
        let board = self.searcher.board(position);
        let mut lines =
            board.vacant().iter().flat_map(|at| board.cell(at).shapes[color.index()].all());
        let score = self.score(position);
        let own = if position.turn() == color { score } else { -score };
        lines.any(|shape| shape > Shape::Foul) && own > HOPELESS
    }

    /// The `count` best points of `zone` for the next stone, the best first and no two symmetric.
    pub fn best_points(&mut self, position: &Position, zone: Zone, count: usize) -> Vec<Candidate> {
        let board = self.searcher.board(position);
        let mut accumulator = Accumulator::new(board.model(), board.size());
        let is_in_zone = |point: &Point| zone.contains(position.size(), *point);
        let allowed = position.legal_moves().filter(is_in_zone).map(Square::from).collect();
        let mut by_policy = Vec::new();
        eval::score_moves(&board, &mut accumulator, &allowed, &mut by_policy);
        // The policy is trained only on the points near a stone.
        let near = board.candidates();
        by_policy.sort_by_key(|&scored| Reverse((near.contains(scored.square()), scored)));

        let symmetries = Symmetries::of(position.board());
        let mut points = Vec::new();
        for point in by_policy.iter().map(|scored| scored.square().point()) {
            if !symmetries.twins(point).any(|twin| points.contains(&twin)) {
                points.push(point);
            }
        }
        points.truncate(count + SPARE_POINTS);

        let mut candidates = self.score_points(position, &points);
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
        candidates.truncate(count);
        candidates
    }

    /// The score of the side to move with each of `points`, which are legal and end no game.
    pub fn score_points(&mut self, position: &Position, points: &[Point]) -> Vec<Candidate> {
        let nodes = self.nodes / points.len().max(1) as u64;
        let candidate = |&point: &Point| {
            let mut after = position.clone();
            after.play(point).expect("the points are legal");
            Candidate { point, score: -self.score_within(&after, nodes) }
        };
        points.iter().map(candidate).collect()
    }

    fn score_within(&mut self, position: &Position, nodes: u64) -> Score {
        if position.verdict().is_some() {
            return Score::default();
        }
        let limits = Limits { helpers: 0, ..self.budget.share(1.0).nodes(nodes) };
        self.searcher.clear_table(&limits);
        let board = self.searcher.board(position);
        let report = self.searcher.run(board, &limits, &SquareSet::default());
        report.map_or_else(Score::default, |report| report.score)
    }
}
