//! The steps of renju's openings, from the book where it has the position and by search where not.
//!
//! Before the other seat chooses a colour, the aim is a position that gives it nothing to gain.
//! After that, the aim is the best one.

use fastrand::Rng;
use gomoku_rules::{
    Color, Point, Position, Symmetries,
    referee::{Choice, Game, Opening, OpeningStep, Play, Proposal, Zone},
};

use super::{
    Judge,
    book::{self, Candidate, Line},
};
use crate::Score;

/// Options within this many score points of the best are taken at random, so that play varies.
const MARGIN: i32 = 20;
/// A choice of colour that is worth less than this is taken at random.
const EVEN: i32 = 40;
const RIF_COUNT: usize = 2;
const SOOSYRV_MAX_COUNT: usize = 8;
const TARAGUCHI_COUNT: usize = 10;

pub struct Opener<'a> {
    pub judge: Judge<'a>,
    pub game: &'a Game,
    pub rng: Rng,
}

impl Opener<'_> {
    pub fn play(&mut self, step: OpeningStep) -> Option<Play> {
        Some(match step {
            OpeningStep::Place { .. } => Play::Stone(self.place()?),
            OpeningStep::Choose { .. } => Play::Choice(self.choose()),
            OpeningStep::Declare { min, max, .. } => Play::Declare(self.declare(min, max)?),
            OpeningStep::Propose { count, .. } => {
                let points: Vec<_> = self.fifths(count).iter().map(|fifth| fifth.point).collect();
                Play::Propose(Proposal::new(&points).ok()?)
            }
            OpeningStep::Select { points, .. } => {
                let scored = self.score_fifths(&points);
                Play::Select(scored.iter().min_by_key(|fifth| fifth.score)?.point)
            }
            _ => return None,
        })
    }

    fn place(&mut self) -> Option<Point> {
        let opening = self.game.terms().opening;
        let moves = self.game.position().moves();
        let options = match moves.len() {
            placed @ 0..=2 => book::lines_from(moves)
                .chunk_by(|one, other| one.stones[..3] == other.stones[..3])
                .map(|start| (start[0].stones[placed], start_imbalance(opening, start)))
                .collect(),
            3 => {
                let cost = |line: &Line| match opening {
                    Opening::Rif | Opening::Yamaguchi => value(&line.fifths, self.count()),
                    _ => line_imbalance(opening, line),
                };
                book::lines_from(moves).iter().map(|line| (line.stones[3], cost(line))).collect()
            }
            _ => {
                let fifths = self.fifths(Proposal::MAX);
                fifths.iter().map(|fifth| (fifth.point, fifth.score.0.abs())).collect()
            }
        };
        among_the_least(options, &mut self.rng)
    }

    fn choose(&mut self) -> Choice {
        let opening = self.game.terms().opening;
        let moves = self.game.position().moves();
        let for_black = match (opening, moves) {
            (Opening::Rif | Opening::Yamaguchi, _) => {
                start_value(&book::lines_from(moves), self.count())
            }
            (_, [_] | [_, _]) => 0,
            // Black chooses again after stone 4, and gains whatever white cannot even out with it.
            (_, [_, _, _]) => match start_imbalance(opening, &book::lines_from(moves)) {
                ..EVEN => 0,
                gain => gain,
            },
            (Opening::Taraguchi10, [_, _, _, _]) => {
                // As white, this seat gets to choose again after stone 5.
                let fifths = self.fifths(TARAGUCHI_COUNT);
                let is_ten_better = value(&fifths, TARAGUCHI_COUNT) >= evenest(&fifths);
                return if is_ten_better { Choice::Ten } else { Choice::Take(Color::White) };
            }
            (_, &[_, _, _, _, fifth]) => self.score_fifths(&[fifth])[0].score.0,
            _ => value(&self.fifths(self.count()), self.count()),
        };
        let takes_black = if for_black == 0 { self.rng.bool() } else { for_black > 0 };
        Choice::Take(if takes_black { Color::Black } else { Color::White })
    }

    fn declare(&mut self, min: usize, max: usize) -> Option<usize> {
        let moves = self.game.position().moves();
        let options = if moves.len() == 3 {
            let start = book::lines_from(moves);
            (min..=max).map(|count| (count, start_value(&start, count).abs())).collect()
        } else {
            let fifths = self.fifths(max);
            (min..=max).map(|count| (count, value(&fifths, count).abs())).collect()
        };
        among_the_least(options, &mut self.rng)
    }

    /// How many points black is to propose, once that is known.
    fn count(&self) -> usize {
        self.game.declared().unwrap_or(RIF_COUNT)
    }

    /// Black's `count` best fifth stones, the best first and no two symmetric.
    fn fifths(&mut self, count: usize) -> Vec<Candidate> {
        let position = self.game.position();
        let zone = match self.game.opening_step() {
            Some(OpeningStep::Place { zone, .. }) => zone,
            _ => Zone::Anywhere,
        };
        match book::lines_from(position.moves()).first() {
            Some(line) => line.fifths[..count].to_vec(),
            None => self.judge.best_points(position, zone, count),
        }
    }

    /// Black's score with each of `points` as stone 5.
    fn score_fifths(&mut self, points: &[Point]) -> Vec<Candidate> {
        let position = after_four_stones(self.game.position());
        let mut scored = self.judge.score_points(&position, points);
        let Some(line) = book::lines_from(position.moves()).pop() else { return scored };

        let symmetries = Symmetries::of(position.board());
        for Candidate { point, score } in &mut scored {
            let is_same = |fifth: &&Candidate| {
                fifth.point == *point || symmetries.twins(*point).any(|twin| twin == fifth.point)
            };
            // The book searched longer, and left out only points that are worse than all of its own.
            *score = match line.fifths.iter().find(is_same) {
                Some(fifth) => fifth.score,
                None => Score(score.0.min(value(&line.fifths, Proposal::MAX))),
            };
        }
        scored
    }
}

fn after_four_stones(position: &Position) -> Position {
    let mut position = position.clone();
    while position.moves().len() > 4 {
        position.undo();
    }
    position
}

/// Black's score if it proposes `count` of `fifths`, and white selects the worst of those.
fn value(fifths: &[Candidate], count: usize) -> i32 {
    fifths[count - 1].score.0
}

/// The same after white's best fourth stone, given the lines of one `start`.
fn start_value(start: &[Line], count: usize) -> i32 {
    start.iter().map(|line| value(&line.fifths, count)).min().unwrap_or(0)
}

/// How far from even the evenest of `fifths` is.
fn evenest(fifths: &[Candidate]) -> i32 {
    fifths.iter().map(|fifth| fifth.score.0.abs()).min().unwrap_or(0)
}

/// What the seat that chooses after stone 4 gains by that, in Soosyrv-8 or Taraguchi-10.
fn line_imbalance(opening: Opening, line: &Line) -> i32 {
    if opening == Opening::Soosyrv8 {
        evenest(&line.fifths[..SOOSYRV_MAX_COUNT])
    } else {
        evenest(&line.fifths).max(value(&line.fifths, TARAGUCHI_COUNT))
    }
}

/// What the seat that chooses after stone 3 gains by that, given the lines of one `start`.
fn start_imbalance(opening: Opening, start: &[Line]) -> i32 {
    let least = match opening {
        Opening::Rif => Some(start_value(start, RIF_COUNT).abs()),
        Opening::Yamaguchi => {
            (1..=Proposal::MAX).map(|count| start_value(start, count).abs()).min()
        }
        _ => start.iter().map(|line| line_imbalance(opening, line)).min(),
    };
    least.unwrap_or(0)
}

/// Any one of the `options` whose cost is within the margin of the least.
fn among_the_least<T>(mut options: Vec<(T, i32)>, rng: &mut Rng) -> Option<T> {
    let least = options.iter().map(|&(_, cost)| cost).min()?;
    options.retain(|&(_, cost)| cost <= least + MARGIN);
    rng.choice(options).map(|(option, _)| option)
}
