//! Judges each move of a game.

use gomoku_rules::{Color, Point, Position};

use crate::{Engine, Limits, search::Budget};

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

impl Grade {
    /// The grade of a move that is not the engine's choice, and gives away this much win chance.
    fn of_loss(loss: f32) -> Self {
        match loss {
            ..=0.08 => Self::Good,
            ..=0.15 => Self::Inaccuracy,
            ..=0.3 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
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
        let mut position = end.clone();
        let mut budget = Budget::new(limits);
        let mut remarks = Vec::new();
        let share = |position: &Position| 1.0 / (position.moves().len() + 1) as f32;
        // The chance of the side that has just moved. Going backwards, each search learns from the last.
        let mut after = match position.verdict() {
            Some(_) => position.winner().map_or(0.5, |_| 1.0),
            None => self
                .search_with(end, &mut budget, share(end))
                .map_or(0.5, |r| (-r.score).win_chance()),
        };
        let mut made_five = position.winner().is_some();
        while let Some(played) = position.undo() {
            let Some(report) = self.search_with(&position, &mut budget, share(&position)) else {
                break;
            };
            let black_win_chance =
                if position.turn() == Color::Black { after } else { 1.0 - after };
            if made_five || report.best == played {
                // The search after the move saw further, so it has the last word on the move itself.
                remarks.push(Remark { played, best: played, black_win_chance, grade: Grade::Best });
                after = 1.0 - after;
            } else {
                let before = report.score.win_chance().max(after);
                let grade = Grade::of_loss(before - after);
                remarks.push(Remark { played, best: report.best, black_win_chance, grade });
                after = 1.0 - before;
            }
            made_five = false;
        }
        remarks.reverse();
        remarks
    }
}
