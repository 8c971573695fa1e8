//! A full-width AND/OR search for a win within a number of stones.
//!
//! The engine's solver looks only at threats and does not count moves, so it cannot show that there
//! is no such win. This search can. It takes for granted that the board has room to spare, so that
//! the defender is never in zugzwang and the game is never drawn.

mod bits;
mod board;
pub mod grid;
mod moves;
mod picker;
mod referee;

pub use board::Board;
use gomoku_rules::{Color, Position};
use grid::{Cell, Cells};
use picker::Picker;
use referee::Referee;
use rustc_hash::FxHashMap;

use crate::Goal;

/// A search that ended before it was decided.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("the search ran out of nodes")]
#[non_exhaustive]
pub struct OutOfNodes;

/// The move that decides a node for the side to move, if there is one.
type Found = Result<Option<Cell>, OutOfNodes>;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Bounds {
    /// This many stones are too few.
    fails_with: u8,
    win: Option<Win>,
}

#[derive(Clone, Copy)]
struct Win {
    first: Cell,
    stones: u8,
}

pub struct Search {
    attacker: Color,
    referee: Referee,
    /// The transposition table. Its keys are whole positions, so that none can be mistaken.
    table: FxHashMap<(Goal, [Cells; 2]), Bounds>,
    /// By the attacker's stones left: the move that last won.
    killers: [Option<Cell>; 1 << u8::BITS],
    nodes: u64,
    max_nodes: u64,
}

impl Search {
    /// A search for the side that is to move in `position`.
    pub fn new(position: &Position, max_nodes: u64) -> Self {
        Self {
            attacker: position.turn(),
            referee: Referee::new(position),
            table: FxHashMap::default(),
            killers: [None; _],
            nodes: 0,
            max_nodes,
        }
    }

    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A move with which the attacker meets `goal` within this many stones.
    pub fn attack(&mut self, board: &Board, goal: Goal, stones: u8) -> Found {
        let five = board.fives(self.attacker).first();
        match stones {
            0 => return Ok(None),
            _ if five.is_some() => return Ok(five),
            1 => return Ok(None),
            2 => return self.win_in_two(board),
            _ => {}
        }

        let key = (goal, board.stones);
        let mut bounds = self.table.get(&key).copied().unwrap_or_default();
        match bounds.win {
            Some(win) if win.stones <= stones => return Ok(Some(win.first)),
            _ if stones <= bounds.fails_with => return Ok(None),
            _ => {}
        }
        let found = match goal {
            Goal::Vcf => self.attack_with_fours(board, stones)?,
            Goal::Vct => self.attack_with_any_move(board, stones)?,
        };
        match found {
            Some(first) => bounds.win = Some(Win { first, stones }),
            None => bounds.fails_with = stones,
        }
        self.table.insert(key, bounds);
        Ok(found)
    }

    fn win_in_two(&mut self, board: &Board) -> Found {
        // A lone four wins only if its block is forbidden.
        let fours = if self.referee.restricts(!self.attacker) {
            board.fours(self.attacker)
        } else {
            board.double_threats(self.attacker).collect()
        };
        let moves = moves::blocks(board, self.attacker).map_or(fours, |block| block & fours);
        self.first_win(board, Goal::Vcf, 2, moves)
    }

    fn attack_with_fours(&mut self, board: &Board, stones: u8) -> Found {
        if let Some(first) = self.win_in_two(board)? {
            return Ok(Some(first));
        }
        let fours = board.fours(self.attacker);
        let moves = moves::blocks(board, self.attacker).map_or(fours, |block| block & fours);
        self.first_win(board, Goal::Vcf, stones, moves)
    }

    fn attack_with_any_move(&mut self, board: &Board, stones: u8) -> Found {
        if let Some(block) = moves::blocks(board, self.attacker) {
            return self.first_win(board, Goal::Vct, stones, block);
        }
        if let Some(first) = self.attack(board, Goal::Vcf, stones)? {
            return Ok(Some(first));
        }
        let parries = moves::parries(board, &mut self.referee, self.attacker);
        if stones == 3 {
            // A win in three that starts with a four is a VCF.
            let threes = moves::threes(board, &self.referee, self.attacker);
            return self.first_win(board, Goal::Vct, stones, threes & parries);
        }

        let killer = self.killers[usize::from(stones)];
        let mut moves = Picker::best_first(board, self.attacker, parries);
        moves.promote(killer);
        let found = self.first_win(board, Goal::Vct, stones, moves)?;
        self.killers[usize::from(stones)] = found.or(killer);
        Ok(found)
    }

    fn first_win(
        &mut self,
        board: &Board,
        goal: Goal,
        stones: u8,
        moves: impl IntoIterator<Item = Cell>,
    ) -> Found {
        for cell in moves {
            if self.referee.allows(board, cell, self.attacker) {
                let mut next = board.clone();
                self.place(&mut next, cell, self.attacker)?;
                // So near the end, ordering the defences costs more than it saves.
                if self.find_defence(&next, goal, stones - 1, stones > 3)?.is_none() {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// A move after which the attacker cannot meet `goal` within this many stones.
    pub fn defend(&mut self, board: &Board, goal: Goal, stones: u8) -> Found {
        self.find_defence(board, goal, stones, true)
    }

    fn find_defence(&mut self, board: &Board, goal: Goal, stones: u8, best_first: bool) -> Found {
        let defender = !self.attacker;
        if let Some(five) = board.fives(defender).first() {
            return Ok(Some(five));
        }
        if let Some(block) = moves::blocks(board, defender) {
            return self.first_defence(board, goal, stones, Picker::any_order(block));
        }
        let allowed = |&cell: &Cell| self.referee.allows(board, cell, defender);
        if let Some(win_in_two) = board.double_threats(defender).find(allowed) {
            return Ok(Some(win_in_two));
        }
        let moves = match stones {
            0 | 1 => board.vacant,
            _ => moves::parries(board, &mut self.referee, defender),
        };
        let moves = if best_first {
            Picker::best_first(board, defender, moves)
        } else {
            Picker::any_order(moves)
        };
        self.first_defence(board, goal, stones, moves)
    }

    fn first_defence(&mut self, board: &Board, goal: Goal, stones: u8, mut moves: Picker) -> Found {
        while let Some(cell) = moves.next() {
            if !self.referee.allows(board, cell, !self.attacker) {
                continue;
            }
            let mut next = board.clone();
            self.place(&mut next, cell, !self.attacker)?;
            let win = self.attack(&next, goal, stones)?;
            if win.is_none() {
                return Ok(Some(cell));
            }
            // The point on which the attacker won is the likeliest defence.
            moves.promote(win);
        }
        Ok(None)
    }

    /// A natural move for a defender to whom all moves are alike: a block, if it may play one.
    pub fn any_defence(&mut self, board: &Board) -> Option<Cell> {
        let defender = !self.attacker;
        let urgent = board.fives(defender).into_iter().chain(board.fives(self.attacker));
        let mut moves = urgent.chain(Picker::best_first(board, defender, board.vacant));
        moves.find(|&cell| self.referee.allows(board, cell, defender))
    }

    fn place(&mut self, board: &mut Board, cell: Cell, color: Color) -> Result<(), OutOfNodes> {
        if self.nodes >= self.max_nodes {
            return Err(OutOfNodes);
        }
        self.nodes += 1;
        board.place(cell, color);
        Ok(())
    }
}
