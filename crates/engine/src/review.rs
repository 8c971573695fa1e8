//! Judges each move of a game.

use gomoku_rules::{Color, Point, Position};

use crate::{Engine, Limits, search::Budget};

/// The most win chance that a good move, an inaccuracy and a mistake give away.
const LOSSES: [(f32, Grade); 3] =
    [(0.08, Grade::Good), (0.15, Grade::Inaccuracy), (0.3, Grade::Mistake)];

/// How a move compares with the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    /// It is the engine's own choice, or makes five.
    Best,
    /// It gives away at most 8 points of win chance in 100.
    Good,
    /// It gives away at most 15.
    Inaccuracy,
    /// It gives away at most 30.
    Mistake,
    /// It gives away more.
    Blunder,
}

/// The engine's view of one move.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Remark {
    /// The move that was played.
    pub played: Point,
    /// The move that the engine would have played.
    pub best: Point,
    /// Black's expected result after the move that was played.
    pub black_win_chance: f32,
    /// How the two moves compare.
    pub grade: Grade,
}

impl Engine {
    /// A remark on each move that led to `end`, in order. `limits` are for the whole game.
    pub fn review(&mut self, end: &Position, limits: Limits) -> Vec<Remark> {
        let (mut position, mut budget, mut remarks) =
            (end.clone(), Budget::new(limits), Vec::new());
        let share = |position: &Position| 1.0 / (position.moves().len() + 1) as f32;
        // The chance of the side that has just moved. Going backwards, each search learns from the last.
        let mut after = match position.verdict() {
            Some(_) => position.winner().map_or(0.5, |_| 1.0),
            None => self
                .search_with(end, &mut budget, share(end))
                .map_or(0.5, |r| (-r.score).win_chance()),
        };
        let mut won = position.winner().is_some();
        while let Some(played) = position.undo() {
            let Some(report) = self.search_with(&position, &mut budget, share(&position)) else {
                break;
            };
            // The search after the move saw further, so it has the last word on the move itself.
            let as_good = std::mem::take(&mut won) || report.best == played;
            let before = if as_good { after } else { report.score.win_chance().max(after) };
            let graded = LOSSES.into_iter().find(|&(most, _)| before - after <= most);
            remarks.push(Remark {
                played,
                best: if as_good { played } else { report.best },
                black_win_chance: if position.turn() == Color::Black { after } else { 1.0 - after },
                grade: if as_good {
                    Grade::Best
                } else {
                    graded.map_or(Grade::Blunder, |(_, grade)| grade)
                },
            });
            after = 1.0 - before;
        }
        remarks.reverse();
        remarks
    }
}
