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
        self.board.follow(&self.sketch);
        let is_direct = self.board.has(self.attacker, Rank::OpenFour);
        let direct = is_direct.then(|| self.board.defences()).flatten();
        let squares = direct.unwrap_or_else(|| self.zone(line).squares);
        squares.iter().filter(|&square| self.board.allows(square, !self.attacker)).collect()
    }

    /// Every legal move besides the `known` ones after which `line` no longer wins as it stands.
    ///
    /// A stone can spoil a line of fours only by taking one of its points, or by making a four with
    /// the defender's other stones. Where a forbidden point or caro's closed ends are involved that
    /// argument fails, and every move is tried.
    pub(super) fn other_defences(&mut self, line: &[Square], known: &SquareSet) -> SquareSet {
        let zone = self.zone(line);
        let squares = if zone.leaky { *self.sketch.vacant() } else { zone.squares };
        let defender = self.sketch.turn();
        let spoils = |&square: &Square| {
            self.sketch.allows(square, defender)
                && !self.with(square, |solver| solver.still_wins(line))
        };
        squares.iter().filter(|&square| !known.contains(square)).filter(spoils).collect()
    }

    fn zone(&mut self, line: &[Square]) -> Zone {
        let crowded = self.sketch.vacant().iter().nth(2 * line.len() + ROOM).is_none();
        let mut zone =
            Zone { leaky: crowded || self.sketch.rule() == Rule::Caro, ..Zone::default() };
        self.sketch.pass();
        self.trace(line, &mut zone);
        self.sketch.pass();
        Zone { squares: zone.squares.intersection(self.sketch.vacant()), ..zone }
    }

    /// Plays `line` for the attacker, who is to move, and notes what it depends on.
    fn trace(&mut self, line: &[Square], zone: &mut Zone) {
        let (attacker, defender) = (self.attacker, !self.attacker);
        let counters = self.sketch.gaps(defender).flatten().chain(self.sketch.fives(defender));
        for square in counters.chain(self.sketch.fives(attacker)) {
            zone.squares.insert(square);
        }
        let [four, rest @ ..] = line else { return };
        if rest.is_empty() {
            return;
        }
        // Caro's line follows one of several answers, which need not be the one that is taken here.
        if !self.sketch.vacant().contains(*four) {
            return;
        }
        zone.squares.insert(*four);
        zone.leaky |= self.sketch.cross(*four, attacker).suspect;
        self.with(*four, |solver| {
            for five in solver.sketch.fives(attacker) {
                zone.squares.insert(five);
                zone.leaky |= solver.sketch.cross(five, defender).suspect;
            }
            if let Some(&answer) = solver.answers_to_four().first() {
                solver.with(answer, |solver| solver.trace(rest, zone));
            }
        });
    }
}
