//! The search at the leaves: wins by continuous fours.

use super::{Search, params::MAX_FOURS};
use crate::{
    pattern::Threat,
    score::WIN,
    square::{Square, SquareSet},
};

impl Search<'_> {
    /// The static score, unless forced moves change it.
    pub(super) fn leaf(&mut self, beta: i32, ply: usize) -> i32 {
        let score = self.evaluate();
        if score >= beta { score } else { self.win_by_fours(ply).unwrap_or(score) }
    }

    /// The score of a win by fours for the side to move, which faces no four itself.
    pub(super) fn win_by_fours(&mut self, ply: usize) -> Option<i32> {
        self.attack(None, MAX_FOURS).map(|plies| WIN - ply as i32 - plies)
    }

    /// The plies to the five. After the first four, each must build on the `previous` one.
    fn attack(&mut self, previous: Option<Square>, fours_left: u8) -> Option<i32> {
        let us = self.board.turn();
        if fours_left == 0 || !self.board.has_four(us) || self.budget.is_spent() {
            return None;
        }
        let board = &self.board;
        let fours: SquareSet = if board.has(!us, Threat::Five) {
            board
                .five_stoppers()
                .iter()
                .filter(|&at| board.threat(at, us) >= Threat::Four)
                .collect()
        } else {
            // A lone four leads nowhere, unless renju forbids black to block it.
            let least = if board.rule().restricts(!us) { Threat::Four } else { Threat::FourPlus };
            let builds_on = |square: &Square| {
                board.threat(*square, us) >= Threat::FourThree
                    || previous.is_none_or(|stone| stone.shares_a_five_with(*square))
            };
            board.threat_squares(us, least).filter(builds_on).collect()
        };
        fours.iter().find_map(|square| {
            if !self.board.allows(square, us) {
                return None;
            }
            self.budget.count_node();
            self.board.play(square);
            let plies = self.defend(square, fours_left - 1);
            self.board.undo();
            Some(plies? + 1)
        })
    }

    /// The plies to the five against the best answer to `four`, if every answer loses.
    fn defend(&mut self, four: Square, fours_left: u8) -> Option<i32> {
        let mut longest = 2;
        for square in self.board.five_stoppers().iter() {
            if self.board.allows(square, self.board.turn()) {
                self.budget.count_node();
                self.board.play(square);
                let quick = self.board.quick_win().map(|win| win.plies);
                let plies = quick.or_else(|| self.attack(Some(four), fours_left));
                self.board.undo();
                longest = longest.max(plies? + 1);
            }
        }
        Some(longest)
    }
}
