//! The goals as they are defined, on the plain referee. It shares no code with the search.

use std::collections::HashMap;

use gomoku_puzzles::Goal;
use gomoku_rules::{Board, Color, Point, Position};

pub struct BruteForce {
    goal: Goal,
    known: HashMap<(Board, u8), bool>,
}

impl BruteForce {
    pub fn new(goal: Goal) -> Self {
        Self { goal, known: HashMap::new() }
    }

    /// Whether the side to move meets the goal with this many stones.
    pub fn wins(&mut self, position: &mut Position, stones: u8) -> bool {
        if stones == 0 || position.verdict().is_some() {
            return false;
        }
        let has_five = fives(position, position.turn()).next().is_some();
        if has_five || stones == 1 {
            return has_five;
        }
        let key = (position.board().clone(), stones);
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let wins = moves(position).into_iter().any(|point| self.is_right(position, point, stones));
        // The shallowest are too many to keep.
        if stones > 2 {
            self.known.insert(key, wins);
        }
        wins
    }

    /// Whether a move meets the goal against every defence, as the first of this many stones.
    pub fn is_right(&mut self, position: &mut Position, point: Point, stones: u8) -> bool {
        let attacker = position.turn();
        let old_fives: Vec<_> = fives(position, attacker).collect();
        after(position, point, |position| {
            if position.verdict().is_some() {
                return position.winner().is_some();
            }
            let is_four = || fives(position, attacker).any(|five| !old_fives.contains(&five));
            if self.goal == Goal::Vcf && !is_four() {
                return false;
            }
            moves(position)
                .into_iter()
                .all(|defence| after(position, defence, |next| self.wins(next, stones - 1)))
        })
    }
}

pub fn after<T>(position: &mut Position, point: Point, ask: impl FnOnce(&mut Position) -> T) -> T {
    position.play(point).expect("a legal move");
    let answer = ask(position);
    position.undo();
    answer
}

/// Every legal move. Those near the last come first, only to find a refutation sooner.
fn moves(position: &Position) -> Vec<Point> {
    let mut moves: Vec<_> = position.legal_moves().collect();
    if let Some(last) = position.moves().last() {
        moves.sort_by_key(|point| {
            point.row().abs_diff(last.row()) + point.col().abs_diff(last.col())
        });
    }
    moves
}

fn fives(position: &Position, color: Color) -> impl Iterator<Item = Point> {
    let board = position.board();
    board.vacancies().filter(move |&at| position.rule().winning_line(board, at, color).is_some())
}
