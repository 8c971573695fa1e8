//! Every move that might answer a threatened win by fours. To leave one out is to prove a falsehood.

use gomoku_rules::Rule;

use super::Solver;
use crate::{
    pattern::Rank,
    square::{Square, SquareSet},
};

/// With few more vacancies than a line has moves, one more stone could leave no legal point.
const ROOM: usize = 24;

/// The squares that bear on a line of fours.
#[derive(Default)]
struct Zone {
    squares: SquareSet,
    /// Whether a stone anywhere else could matter too.
    leaky: bool,
}

impl Solver<'_> {
    /// The defences that are cheap to name. Most attacks fail against one of these.
    pub(super) fn likely_defences(&mut self, line: &[Square]) -> SquareSet {
        let (defender, direct) = (self.board.turn(), self.board.has(self.attacker, Rank::OpenFour));
        if let Some(squares) = self.board.defences().filter(|_| direct) {
            return squares.iter().filter(|&square| self.board.allows(square, defender)).collect();
        }
        let zone = self.zone(line).squares;
        zone.iter().filter(|&square| self.board.allows(square, defender)).collect()
    }

    /// Every legal move besides the `known` ones after which `line` no longer wins as it stands.
    ///
    /// A stone can spoil a line of fours only by taking one of its points, or by making a four with
    /// the defender's other stones. Where a forbidden point or caro's closed ends are involved that
    /// argument fails, and every move is tried.
    pub(super) fn other_defences(&mut self, line: &[Square], known: &SquareSet) -> SquareSet {
        let zone = self.zone(line);
        let squares = if zone.leaky { *self.board.vacant() } else { zone.squares };
        let defender = self.board.turn();
        let spoils = |&square: &Square| {
            self.board.allows(square, defender)
                && !self.with(square, |solver| solver.still_wins(line))
        };
        squares.iter().filter(|&square| !known.contains(square)).filter(spoils).collect()
    }

    fn zone(&mut self, line: &[Square]) -> Zone {
        let crowded = self.board.vacant().iter().nth(2 * line.len() + ROOM).is_none();
        let mut zone =
            Zone { leaky: crowded || self.board.rule() == Rule::Caro, ..Zone::default() };
        self.board.pass();
        self.trace(line, &mut zone);
        self.board.pass();
        Zone { squares: zone.squares.intersection(self.board.vacant()), ..zone }
    }

    /// Plays `line` for the attacker, who is to move, and notes what it depends on.
    fn trace(&mut self, line: &[Square], zone: &mut Zone) {
        let (attacker, defender) = (self.board.turn(), !self.board.turn());
        let is_suspect = |solver: &Self, square, color: gomoku_rules::Color| {
            solver.board.cell(square).crosses[color.index()].suspect
        };
        for square in
            self.board.threats(defender, Rank::Four).chain(self.board.threats(attacker, Rank::Five))
        {
            zone.squares.insert(square);
        }
        // A point that would be a foul later on has no rank then, but may be played now.
        if self.board.rule().restricts(defender) {
            let near_block = |&square: &Square| {
                self.board.recent(0).is_some_and(|block| block.shares_a_five_with(square))
            };
            let fouls = self
                .board
                .vacant()
                .iter()
                .filter(|&square| is_suspect(self, square, defender))
                .filter(near_block);
            zone.squares = zone.squares.union(&fouls.collect());
        }
        let [four, rest @ ..] = line else { return };
        if rest.is_empty() {
            return;
        }
        // Caro's line follows one of several answers, which need not be the one that is taken here.
        if !self.board.vacant().contains(*four) {
            return;
        }
        zone.squares.insert(*four);
        zone.leaky |= is_suspect(self, *four, attacker);
        self.with(*four, |solver| {
            for five in solver.board.threats(attacker, Rank::Five) {
                zone.squares.insert(five);
                zone.leaky |= is_suspect(solver, five, defender);
            }
            if let Some(answer) = solver.answers_to_four().iter().next() {
                solver.with(answer, |solver| solver.trace(rest, zone));
            }
        });
    }
}
