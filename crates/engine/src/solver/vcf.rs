//! Victory by continuous fours (VCF), played out to the five.

use std::cmp::Reverse;

use fastrand::Rng;
use smallvec::SmallVec;

use super::Solver;
use crate::{
    board::Blocks,
    pattern::{Shape, Shapes, Threat},
    square::Square,
};

/// How many fours each attempt at a long win may try.
const ATTEMPT_FOURS: u32 = 400;

/// How hard to look for a VCF.
#[derive(Clone, Copy)]
struct VcfLimits {
    /// How many more fours may be tried.
    fours: u32,
    /// Whether to try the fours that build on no earlier one. That is complete, and far slower.
    exhaustive: bool,
    /// Picks the order among equal fours. Zero is the natural one.
    shuffle: u32,
}

/// A four to try. The least comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Four {
    /// How many fours ago the attacker last played on one of its lines. Zero for a fork.
    age: u16,
    tiebreak: u16,
    threat: Reverse<Threat>,
    square: Square,
}

type Fours = SmallVec<[Four; 16]>;

impl Solver<'_> {
    /// The attacker's moves in a VCF, ending with the five. The attacker is to move.
    ///
    /// In caro a four can have several answers. The win holds against each, and this is one line of it.
    pub(super) fn vcf(&mut self, fours: u32) -> Option<Vec<Square>> {
        self.attempt(&mut VcfLimits { fours, exhaustive: false, shuffle: 0 })
    }

    /// Looks long and hard for a VCF. One wrong turn early on can cost a depth-first search
    /// all its time, so it starts again and again, in another order and knowing the dead ends.
    pub(super) fn long_vcf(&mut self) -> Option<Vec<Square>> {
        for shuffle in 0.. {
            let mut limits =
                VcfLimits { fours: ATTEMPT_FOURS, exhaustive: shuffle % 4 != 0, shuffle };
            if let Some(line) = self.attempt(&mut limits) {
                return Some(line);
            }
            let has_tried_all = limits.exhaustive && limits.fours > 0;
            if has_tried_all || self.budget.is_spent() {
                break;
            }
        }
        None
    }

    fn attempt(&mut self, limits: &mut VcfLimits) -> Option<Vec<Square>> {
        self.line.clear();
        self.attack(limits).then(|| self.line.clone())
    }

    fn attack(&mut self, limits: &mut VcfLimits) -> bool {
        let us = self.attacker;
        if let Some(five) = self.vcf_board.fives(us).next() {
            self.line.push(five);
            return true;
        }
        let mut fours = Fours::new();
        self.list_fours(&mut fours, *limits);
        let key = self.vcf_board.hash() ^ u64::from(limits.exhaustive);
        let slot = (key >> 32) as usize & (self.vcf_failures.len() - 1);
        if fours.is_empty() || self.vcf_failures[slot] == key {
            return false;
        }
        for &Four { square, .. } in &fours {
            if limits.fours == 0 || self.budget.is_spent() {
                return false;
            }
            if self.vcf_board.allows(square, us) {
                limits.fours -= 1;
                self.line.push(square);
                if self.after(square, |solver| solver.every_answer_loses(limits)) {
                    return true;
                }
                self.line.pop();
            }
        }
        if limits.fours > 0 && !self.budget.is_spent() {
            self.vcf_failures[slot] = key;
        }
        false
    }

    /// The fours worth a try after those of the present line, best first.
    fn list_fours(&mut self, fours: &mut Fours, limits: VcfLimits) {
        let us = self.attacker;
        let blocks = self.vcf_board.five_stoppers();
        for [first, second] in self.vcf_board.gaps(us) {
            for (square, block) in [(first, second), (second, first)] {
                if blocks.as_ref().is_some_and(|blocks| !blocks.contains(&square))
                    || fours.iter().any(|four| four.square == square)
                {
                    continue;
                }
                let shapes = self.vcf_board.shapes(square, us);
                let threat = self.vcf_board.pattern_of(shapes, us).threat();
                if threat < Threat::Four {
                    continue;
                }
                if blocks.is_some() || threat >= Threat::FourThree {
                    fours.push(Four { age: 0, tiebreak: 0, threat: Reverse(threat), square });
                    continue;
                }
                let age = self.line.iter().rev().position(|four| four.shares_a_five_with(square));
                let is_connected = age.is_some() || self.line.is_empty();
                if limits.exhaustive || (is_connected && self.can_continue(square, shapes, block)) {
                    let seed = u64::from(limits.shuffle) << 16 | square.index() as u64;
                    let tiebreak =
                        if limits.shuffle == 0 { 0 } else { Rng::with_seed(seed).u16(..) };
                    let age = age.map_or(u16::MAX, |age| age as u16 + 1);
                    fours.push(Four { age, tiebreak, threat: Reverse(threat), square });
                }
            }
        }
        fours.sort_unstable();
    }

    /// Whether the four on `square` can lead to more than its `block`: to a new four on another of
    /// its lines, at once or with the help of a second four there, or to a block that is forbidden.
    fn can_continue(&self, square: Square, shapes: Shapes, block: Square) -> bool {
        let us = self.attacker;
        let vcf_board = &self.vcf_board;
        let has_help = |direction| {
            let mut others = vcf_board.gaps(us).flatten().filter(|&gap| gap != square);
            others
                .any(|gap| matches!(square.line_to(gap), Some((line, -4..=4)) if line == direction))
        };
        shapes.all().into_iter().enumerate().any(|(direction, shape)| match shape {
            Shape::Four => {
                vcf_board.rule().restricts(!us) && vcf_board.may_be_forbidden(block, !us)
            }
            _ if shape >= Shape::ClosedThree => true,
            _ => shape >= Shape::ClosedTwo && has_help(direction),
        })
    }

    /// On success, the line runs on to the five that follows the last answer.
    fn every_answer_loses(&mut self, limits: &mut VcfLimits) -> bool {
        let length = self.line.len();
        let answers = self.answers_to_four();
        let wins = !answers.is_empty()
            && answers.iter().all(|&answer| {
                self.line.truncate(length);
                self.after(answer, |solver| solver.attack(limits))
            });
        if !wins {
            self.line.truncate(length);
        }
        wins
    }

    /// Whether the attacker, who is to move, wins by playing the fours of `line` in order.
    pub(super) fn still_wins(&mut self, line: &[Square]) -> bool {
        let us = self.attacker;
        if self.vcf_board.has_five(us) {
            return true;
        }
        let Some((&four, rest)) = line.split_first() else { return false };
        if !self.vcf_board.vacant().contains(four) || !self.vcf_board.allows(four, us) {
            return false;
        }
        self.after(four, |solver| {
            let answers = solver.answers_to_four();
            if answers.is_empty() || solver.vcf_board.has_five(!us) {
                return false;
            }
            answers.iter().all(|&answer| solver.after(answer, |solver| solver.still_wins(rest)))
        })
    }

    /// The legal moves that stop the five. If there are none, one legal move stands for them all.
    /// The list is empty if there is no five to stop, or no legal move, which draws the game.
    pub(super) fn answers_to_four(&mut self) -> Blocks {
        let us = self.vcf_board.turn();
        let Some(mut blocks) = self.vcf_board.five_stoppers() else { return Blocks::new() };
        blocks.retain(|&mut square| self.vcf_board.allows(square, us));
        if blocks.is_empty() {
            let fives: Blocks = self.vcf_board.fives(!us).collect();
            let token = fives.into_iter().find(|&square| self.vcf_board.allows(square, us));
            blocks.extend(token.or_else(|| self.any_legal_move()));
        }
        blocks
    }
}
