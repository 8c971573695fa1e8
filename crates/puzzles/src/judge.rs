//! Verdicts on a solver's moves.

use gomoku_rules::{IllegalMove, Point, Position};

use crate::{
    Goal, OutOfNodes, Puzzle,
    search::{Board, Search, grid},
};

/// The most nodes that judging a line may take. No puzzle is shipped if a line that follows its
/// replies needs more.
pub const MAX_NODES: u64 = 100_000;
/// Finding a move is more work than judging one.
pub(crate) const MAX_SOLUTION_NODES: u64 = 2 * MAX_NODES;

/// What a solver's move comes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It still meets the goal.
    Continue,
    /// It makes five.
    Solved,
    /// It does not meet the goal.
    Wrong,
}

/// The verdict on a line's last move, or on its first wrong one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// What the move comes to.
    pub status: Status,
    /// The most stubborn defence to a right move, or the refutation of a wrong one.
    pub reply: Option<Point>,
    /// The position after the move and the reply.
    pub position: Position,
    /// Whether every defence in the line held out as long as any could.
    pub well_defended: bool,
}

/// Why a line has no verdict.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// The line is empty, or ends with the defender's move.
    #[error("the line must end with the solver's move, so it has an odd number of moves")]
    EndsWithDefence,
    /// The line gives the solver more stones than the puzzle does.
    #[error("the line is too long; with both sides' moves, this puzzle has at most {0}")]
    TooLong(usize),
    /// The move with this number, counted from 1, may not be played.
    #[error("move {0} of the line is illegal: {1}")]
    Illegal(usize, IllegalMove),
    /// The line has defences other than the puzzle's replies, and needs more than [`MAX_NODES`].
    #[error("the line is too hard to judge; defend with the replies that were given")]
    TooHard(#[from] OutOfNodes),
}

/// The verdict on one move.
pub(crate) struct Step {
    pub status: Status,
    pub reply: Option<Point>,
    pub nodes: u64,
}

impl Puzzle {
    /// Judges a line of both sides' moves that ends with the solver's.
    ///
    /// # Errors
    /// [`LineError`] says what is wrong with the line.
    pub fn judge(&self, line: &[Point]) -> Result<Judgement, LineError> {
        self.check(line)?;
        let mut position = self.position();
        let mut stones = self.moves;
        let mut nodes_left = MAX_NODES;
        let mut well_defended = true;
        let mut rest = line;
        loop {
            let step = step(&position, self.goal, stones, rest[0], nodes_left)?;
            nodes_left -= step.nodes;
            stones -= 1;
            play(&mut position, rest[0]);

            if step.status != Status::Continue || rest.len() == 1 {
                let Step { status, reply, .. } = step;
                if let Some(reply) = reply {
                    play(&mut position, reply);
                }
                return Ok(Judgement { status, reply, position, well_defended });
            }

            play(&mut position, rest[1]);
            if well_defended && step.reply != Some(rest[1]) {
                let mut search = Search::new(&position, nodes_left);
                let quicker_win = search.attack(&Board::new(&position), self.goal, stones - 1)?;
                well_defended = quicker_win.is_none();
                nodes_left -= search.nodes();
            }
            rest = &rest[2..];
        }
    }

    /// One line that solves the puzzle, with both sides' moves. Its defences are those of [`judge`](Self::judge).
    ///
    /// # Errors
    /// If the search runs out of nodes, which it does for no puzzle that has passed its [audit](Self::audit).
    pub fn solution(&self) -> Result<Vec<Point>, OutOfNodes> {
        let mut position = self.position();
        let mut nodes_left = MAX_SOLUTION_NODES;
        for stones in (1..=self.moves).rev() {
            let mut search = Search::new(&position, nodes_left);
            let Some(cell) = search.attack(&Board::new(&position), self.goal, stones)? else {
                break;
            };
            nodes_left -= search.nodes();
            let point = grid::point(cell);
            let step = step(&position, self.goal, stones, point, nodes_left)?;
            nodes_left -= step.nodes;
            play(&mut position, point);
            let Some(reply) = step.reply else { break };
            play(&mut position, reply);
        }
        Ok(position.moves().to_vec())
    }

    /// Finds the faults of a line that take no search to find.
    ///
    /// # Errors
    /// Any [`LineError`] but `TooHard`.
    pub fn check(&self, line: &[Point]) -> Result<(), LineError> {
        let longest = 2 * usize::from(self.moves) - 1;
        if line.len() > longest {
            return Err(LineError::TooLong(longest));
        }
        if line.len().is_multiple_of(2) {
            return Err(LineError::EndsWithDefence);
        }
        let mut position = self.position();
        for (number, &point) in (1..).zip(line) {
            position.play(point).map_err(|why| LineError::Illegal(number, why))?;
        }
        Ok(())
    }
}

pub(crate) fn play(position: &mut Position, point: Point) {
    position.play(point).expect("the move has been found legal");
}

/// Judges a legal move by a solver who has this many stones, this one included.
///
/// Each step has a search of its own, so that its reply and its cost depend on the position alone.
pub(crate) fn step(
    position: &Position,
    goal: Goal,
    stones: u8,
    point: Point,
    max_nodes: u64,
) -> Result<Step, OutOfNodes> {
    let attacker = position.turn();
    let cell = grid::cell(point);
    let mut board = Board::new(position);
    if board.fives(attacker).contains(cell) {
        return Ok(Step { status: Status::Solved, reply: None, nodes: 0 });
    }
    let suits_the_goal = goal == Goal::Vct || board.fours(attacker).contains(cell);
    board.place(cell, attacker);

    let mut search = Search::new(position, max_nodes);
    let mut reply = search.defend(&board, goal, stones - 1)?;
    let is_right = reply.is_none() && suits_the_goal && stones > 1;
    // The most stubborn defence is one that would refute the move if the solver had fewer stones.
    for fewer in (1..stones - 1).rev() {
        if reply.is_some() {
            break;
        }
        reply = search.defend(&board, goal, fewer)?;
    }
    Ok(Step {
        status: if is_right { Status::Continue } else { Status::Wrong },
        reply: reply.or_else(|| search.any_defence(&board)).map(grid::point),
        nodes: search.nodes(),
    })
}
