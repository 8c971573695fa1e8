//! Wins by continuous fours, played out to the five.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Solver;
use crate::{
    pattern::{Rank, Shape},
    square::{Square, SquareSet},
};

/// How many fours each attempt at a long win may try.
const ATTEMPT_FOURS: u32 = 400;

/// How hard to look for a win by fours.
#[derive(Clone, Copy)]
struct Effort {
    /// How many more fours may be tried.
    fours: u32,
    /// Whether to try the fours that build on no earlier one. That is complete, and far slower.
    exhaustive: bool,
    /// Picks the order among equal fours. Zero is the natural one.
    shuffle: u32,
}

impl Solver<'_> {
    /// The attacker's moves in a win by fours, ending with the five. The attacker is to move.
    ///
    /// In caro a four can have several answers. The win holds against each, and this is one line of it.
    pub(super) fn win_by_fours(&mut self, fours: u32) -> Option<Vec<Square>> {
        let (mut line, mut effort) = (Vec::new(), Effort { fours, exhaustive: false, shuffle: 0 });
        self.attack(&mut line, &mut effort).then_some(line)
    }

    /// Looks long and hard for a win by fours. One wrong turn early on can cost a depth-first search
    /// all its time, so it starts again and again, in another order and knowing the dead ends.
    pub(super) fn long_win_by_fours(&mut self) -> Option<Vec<Square>> {
        let mut line = Vec::new();
        for shuffle in 0.. {
            let mut effort = Effort { fours: ATTEMPT_FOURS, exhaustive: shuffle % 4 != 0, shuffle };
            if self.attack(&mut line, &mut effort) {
                return Some(line);
            }
            if effort.exhaustive && effort.fours > 0 || self.budget.is_spent() {
                break;
            }
        }
        None
    }

    fn attack(&mut self, line: &mut Vec<Square>, effort: &mut Effort) -> bool {
        let us = self.board.turn();
        if self.board.has(us, Rank::Five) {
            line.extend(self.board.threats(us, Rank::Five).next());
            return true;
        }
        let key = self.board.hash() ^ u64::from(effort.exhaustive);
        let slot = (key >> 32) as usize % self.no_fours.len();
        if !self.board.has_four(us) || self.no_fours[slot] == key {
            return false;
        }
        for square in self.fours(line, *effort) {
            if effort.fours == 0 || self.budget.is_spent() {
                return false;
            }
            if self.board.allows(square, us) {
                effort.fours -= 1;
                line.push(square);
                if self.with(square, |solver| solver.every_answer_loses(line, effort)) {
                    return true;
                }
                line.pop();
            }
        }
        if effort.fours > 0 && !self.budget.is_spent() {
            self.no_fours[slot] = key;
        }
        false
    }

    /// The fours worth a try after those of `line`, best first.
    fn fours(&self, line: &[Square], effort: Effort) -> Vec<Square> {
        let (board, us) = (&self.board, self.board.turn());
        if board.has(!us, Rank::Five) {
            return board
                .five_stoppers()
                .iter()
                .filter(|&at| board.rank(at, us) >= Rank::Four)
                .collect();
        }
        let age =
            |square: Square| line.iter().rev().position(|four| four.shares_a_five_with(square));
        let order = |square: Square| match board.rank(square, us) {
            rank @ (Rank::OpenFour | Rank::FourThree) => Some((0, Reverse(rank))),
            rank if effort.exhaustive || line.is_empty() => {
                Some((age(square).map_or(usize::MAX, |age| age + 1), Reverse(rank)))
            }
            rank => Some((age(square)? + 1, Reverse(rank))),
        };
        let worth_trying = |&((age, _), square): &((usize, _), _)| {
            age == 0 || effort.exhaustive || self.is_fertile(square)
        };
        let ordered = board.threats(us, Rank::Four).filter_map(|at| Some((order(at)?, at)));
        let mut fours: Vec<_> = ordered.filter(worth_trying).collect();
        if effort.shuffle == 0 {
            fours.sort_unstable();
        } else {
            let lot = |square: Square| {
                Rng::with_seed(u64::from(effort.shuffle) << 16 | square.index() as u64).u32(..)
            };
            fours.sort_by_key(|&((age, rank), square)| {
                (age, (age == 0).then_some(rank), lot(square))
            });
        }
        fours.into_iter().map(|(_, square)| square).collect()
    }

    /// Whether the four on `square` can lead to more than its block: to a new four on another of
    /// its lines, at once or with the help of a second four there, or to a block that is forbidden.
    fn is_fertile(&self, square: Square) -> bool {
        let (board, us) = (&self.board, self.board.turn());
        let has_help = |direction| {
            let mut offsets = board.lines().ray(square, direction).vacancies(4);
            offsets.any(|offset| board.rank(square.step(direction, offset), us) >= Rank::Four)
        };
        let may_trap = |direction| {
            let mut offsets = board.lines().ray(square, direction).vacancies(4);
            board.rule().restricts(!us)
                && offsets.any(|offset| {
                    board.cell(square.step(direction, offset)).crosses[(!us).index()].suspect
                })
        };
        let shapes = board.cell(square).shapes[us.index()].all();
        shapes.into_iter().enumerate().any(|(direction, shape)| match shape {
            Shape::Four => may_trap(direction),
            _ if shape >= Shape::ClosedThree => true,
            _ => shape >= Shape::ClosedTwo && has_help(direction),
        })
    }

    /// On success, `line` runs on to the five that follows the last answer.
    fn every_answer_loses(&mut self, line: &mut Vec<Square>, effort: &mut Effort) -> bool {
        let length = line.len();
        let answers = self.answers_to_four();
        let wins = answers != SquareSet::default()
            && answers.iter().all(|answer| {
                line.truncate(length);
                self.with(answer, |solver| solver.attack(line, effort))
            });
        if !wins {
            line.truncate(length);
        }
        wins
    }

    /// Whether the attacker, who is to move, wins by playing the fours of `line` in order.
    pub(super) fn still_wins(&mut self, line: &[Square]) -> bool {
        let us = self.board.turn();
        if self.board.has(us, Rank::Five) {
            return true;
        }
        let Some((&four, rest)) = line.split_first() else { return false };
        self.board.vacant().contains(four)
            && self.board.rank(four, us) >= Rank::Four
            && self.board.allows(four, us)
            && self.with(four, |solver| {
                let answers = solver.answers_to_four();
                !solver.board.has(!us, Rank::Five)
                    && answers != SquareSet::default()
                    && answers
                        .iter()
                        .all(|answer| solver.with(answer, |solver| solver.still_wins(rest)))
            })
    }

    /// The legal moves that stop the five. If there are none, one legal move stands for them all.
    /// If there is no legal move the game is drawn, and the set is empty.
    pub(super) fn answers_to_four(&mut self) -> SquareSet {
        let us = self.board.turn();
        let stoppers = self.board.five_stoppers();
        let legal: SquareSet = stoppers.iter().filter(|&at| self.board.allows(at, us)).collect();
        if legal != SquareSet::default() {
            return legal;
        }
        let fives: SquareSet = self.board.threats(!us, Rank::Five).collect();
        let any = fives.iter().chain(self.board.vacant().iter());
        any.into_iter().find(|&at| self.board.allows(at, us)).into_iter().collect()
    }
}
