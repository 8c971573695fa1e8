//! Judges each move of a game, and says why where there is a proof.

mod judge;
mod rescue;
mod survey;
mod turn;

use gomoku_rules::{
    Color, Point, Position,
    referee::{Game, Play},
};

use crate::{Engine, Limits};

/// How many positions a review visits for each move of the game, unless it is told.
const NODES_PER_MOVE: u64 = 70_000;
/// A short game has its deep moments too, and a long one must not take long.
const MIN_NODES: u64 = 3_000_000;
const MAX_NODES: u64 = 4_000_000;
/// What a review plans to visit in each millisecond of a time limit. Most machines are faster.
const NODES_PER_MS: u64 = 400;

/// How a move compares with the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    /// It is the engine's own choice, or makes five.
    Best,
    /// It gives away at most 8 points of win chance in 100.
    Good,
    /// It gives away at most 15, or less but is the turning point or has a [`Fault`].
    Inaccuracy,
    /// It gives away at most 30, or less but misses a five or a block.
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

/// What is wrong with a move. Where several hold, the first of these is given.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The mover could have made five.
    MissedFive,
    /// The opponent had a five to make, and the mover could have stopped it.
    MissedBlock,
    /// The mover had a proven win, and this move is not shown to keep it.
    MissedWin,
    /// The opponent has a proven win after this move, and none is found after the best.
    AllowedWin,
}

/// A reason with its proof.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What is wrong with the move.
    pub reason: Reason,
    /// Both sides' legal moves, up to the five. A missed five or win is played instead of the move,
    /// and the opponent's win after it.
    pub line: Vec<Point>,
}

/// All that a review says of one move.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Annotation {
    /// Who made the move.
    pub color: Color,
    /// The move, the best one, and how they compare.
    pub remark: Remark,
    /// How much of the mover's win chance it gave away, from 0 to 1.
    pub cost: f32,
    /// What is proven to be wrong with it. There is none where every move loses alike.
    pub fault: Option<Fault>,
}

/// The engine's view of a game.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// One for each move, in order. A pass has none.
    pub annotations: Vec<Annotation>,
    /// In a game won by a five, the index of the loser's move that cost most. There is none if the
    /// loser never had another move to prefer.
    pub turning_point: Option<usize>,
}

impl Engine {
    /// The remarks of [`annotate`](Self::annotate), without the reasons.
    pub fn review(&mut self, end: &Position, limits: Limits) -> Vec<Remark> {
        let game = Game::concluded(end.clone(), None);
        self.annotate(&game, limits).annotations.into_iter().map(|each| each.remark).collect()
    }

    /// Reviews the moves of `game`. `limits` are for the whole of it.
    ///
    /// Stones that were placed before the last choice of colours were meant to make the game even, so
    /// the turning point comes after them if it can.
    ///
    /// The work is shared out by positions, on one thread and from an empty table. So a game gets the
    /// same review every time, unless the time runs out or the stop is raised.
    pub fn annotate(&mut self, game: &Game, limits: Limits) -> Review {
        let moves = game.position().moves().len() as u64;
        let nodes = limits.nodes.unwrap_or_else(|| {
            let usual = (NODES_PER_MOVE * moves).clamp(MIN_NODES, MAX_NODES);
            let in_time = limits
                .time
                .map_or(u128::MAX, |time| time.as_millis().saturating_mul(NODES_PER_MS.into()));
            in_time.min(usual.into()) as u64
        });
        let turns = survey::survey(&mut self.strongest, game, nodes, limits);
        judge::judge(&turns, stones_before_last_choice(game), &self.strongest)
    }
}

fn stones_before_last_choice(game: &Game) -> usize {
    let steps = game.steps();
    let last_choice = steps.iter().rposition(|step| matches!(step.play, Play::Choice(_)));
    steps[..last_choice.unwrap_or(0)].iter().filter_map(|step| step.play.stone()).count()
}
