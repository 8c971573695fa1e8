//! Judging every line that a solver can reach, to bound what a verdict costs.

use std::collections::HashMap;

use gomoku_rules::{Board, Point, Position};

use crate::{
    MAX_NODES, OutOfNodes, Puzzle, Status,
    judge::{play, step},
};

/// What came of judging every legal move, at every turn that right moves and their replies lead to.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// The first moves that are right.
    pub first_moves: Vec<Point>,
    /// The line that takes the most nodes to judge.
    pub hardest_line: Vec<Point>,
    /// How many that is.
    pub hardest_nodes: u64,
    /// How many moves were judged.
    pub verdicts: u64,
}

/// The costliest line from some position on.
#[derive(Clone, Default)]
struct Hardest {
    line: Vec<Point>,
    nodes: u64,
}

struct Auditor<'a> {
    puzzle: &'a Puzzle,
    /// Several orders of the same moves are often right.
    seen: HashMap<Board, Hardest>,
    first_moves: Vec<Point>,
    verdicts: u64,
    nodes_left: u64,
}

impl Puzzle {
    /// Judges every line that follows the puzzle's replies.
    ///
    /// # Errors
    /// If the solution is too hard to find, a line takes more than [`MAX_NODES`], or all together
    /// take more than `max_nodes`.
    pub fn audit(&self, max_nodes: u64) -> Result<Audit, OutOfNodes> {
        self.solution()?;
        let mut auditor = Auditor {
            puzzle: self,
            seen: HashMap::new(),
            first_moves: Vec::new(),
            verdicts: 0,
            nodes_left: max_nodes,
        };
        let hardest = auditor.visit(&self.position(), self.moves)?;
        Ok(Audit {
            first_moves: auditor.first_moves,
            hardest_line: hardest.line,
            hardest_nodes: hardest.nodes,
            verdicts: auditor.verdicts,
        })
    }
}

impl Auditor<'_> {
    fn visit(&mut self, position: &Position, stones: u8) -> Result<Hardest, OutOfNodes> {
        if let Some(hardest) = self.seen.get(position.board()) {
            return Ok(hardest.clone());
        }
        let mut hardest = Hardest::default();
        for point in position.legal_moves() {
            let max_nodes = MAX_NODES.min(self.nodes_left);
            let step = step(position, self.puzzle.goal, stones, point, max_nodes)?;
            self.nodes_left -= step.nodes;
            self.verdicts += 1;
            if stones == self.puzzle.moves && step.status != Status::Wrong {
                self.first_moves.push(point);
            }

            let mut this = Hardest { line: vec![point], nodes: step.nodes };
            if let (Status::Continue, Some(reply)) = (step.status, step.reply) {
                let mut next = position.clone();
                play(&mut next, point);
                play(&mut next, reply);
                let rest = self.visit(&next, stones - 1)?;
                this.line.push(reply);
                this.line.extend(rest.line);
                this.nodes += rest.nodes;
            }
            if this.nodes > MAX_NODES {
                return Err(OutOfNodes);
            }
            if hardest.line.is_empty() || this.nodes > hardest.nodes {
                hardest = this;
            }
        }
        self.seen.insert(position.board().clone(), hardest.clone());
        Ok(hardest)
    }
}
