//! The quiescence search, which at the leaves looks for a victory by continuous fours (VCF).

use super::{Budget, Search, eval_cache::Quiet, params::MAX_VCF_FOURS};
use crate::{
    board::Board,
    pattern::Threat,
    score::win_in,
    square::{Square, SquareSet},
};

impl Search<'_> {
    /// The score of a VCF for the side to move, in a position that is `quiet`.
    pub(super) fn vcf(&mut self, ply: usize, quiet: Quiet) -> Option<i32> {
        if let Some(nodes) = quiet.failed_vcf {
            self.budget.count_nodes(nodes);
            return None;
        }
        let nodes_before = self.budget.nodes;
        if let Some(plies) = find_vcf(&mut self.board, &mut self.budget) {
            return Some(win_in(ply as i32 + plies));
        }
        let failed_vcf = u8::try_from(self.budget.nodes - nodes_before).ok();
        self.eval_cache.insert(self.board.hash(), Quiet { failed_vcf, ..quiet });
        None
    }
}

/// The plies to the five, if the side to move has a VCF of the kind that the leaves look for.
pub fn find_vcf(board: &mut Board, budget: &mut Budget) -> Option<i32> {
    Vcf { board, budget }.attack(None, MAX_VCF_FOURS)
}

struct Vcf<'a> {
    board: &'a mut Board,
    budget: &'a mut Budget,
}

impl Vcf<'_> {
    /// The plies to the five. After the first four, each must build on the `previous` one.
    fn attack(&mut self, previous: Option<Square>, fours_left: u8) -> Option<i32> {
        let us = self.board.turn();
        if fours_left == 0 || !self.board.has_four(us) || self.budget.is_spent() {
            return None;
        }
        let board = &*self.board;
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
