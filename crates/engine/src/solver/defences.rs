//! Every move that might answer a threatened VCF. To leave one out is to prove a falsehood.

use gomoku_rules::Rule;

use super::Solver;
use crate::{
    pattern::Threat,
    square::{Square, SquareSet},
};

/// With few more vacancies than a line has moves, one more stone could leave no legal point.
const ROOM: usize = 24;

/// The squares that bear on a line of fours.
#[derive(Default)]
struct RelevanceZone {
    squares: SquareSet,
    /// Whether a stone anywhere else could matter too.
    unbounded: bool,
}

impl Solver<'_> {
    /// The defences that are cheap to name. Most attacks fail against one of these.
    pub(super) fn likely_defences(&mut self, line: &[Square]) -> SquareSet {
        self.board.sync_with(&self.vcf_board);
        let is_direct = self.board.has(self.attacker, Threat::OpenFour);
        let direct = if is_direct { self.board.defences() } else { None };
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
        let squares = if zone.unbounded { *self.vcf_board.vacant() } else { zone.squares };
        let defender = self.vcf_board.turn();
        let spoils = |&square: &Square| {
            self.vcf_board.allows(square, defender)
                && !self.after(square, |solver| solver.still_wins(line))
        };
        squares.iter().filter(|&square| !known.contains(square)).filter(spoils).collect()
    }

    fn zone(&mut self, line: &[Square]) -> RelevanceZone {
        let crowded = self.vcf_board.vacant().iter().nth(2 * line.len() + ROOM).is_none();
        let mut zone = RelevanceZone {
            unbounded: crowded || self.vcf_board.rule() == Rule::Caro,
            ..RelevanceZone::default()
        };
        self.vcf_board.pass();
        self.trace(line, &mut zone);
        self.vcf_board.pass();
        RelevanceZone { squares: zone.squares.intersection(self.vcf_board.vacant()), ..zone }
    }

    /// Plays `line` for the attacker, who is to move, and notes what it depends on.
    fn trace(&mut self, line: &[Square], zone: &mut RelevanceZone) {
        let (attacker, defender) = (self.attacker, !self.attacker);
        let counters =
            self.vcf_board.gaps(defender).flatten().chain(self.vcf_board.fives(defender));
        for square in counters.chain(self.vcf_board.fives(attacker)) {
            zone.squares.insert(square);
        }
        let [four, rest @ ..] = line else { return };
        if rest.is_empty() {
            return;
        }
        // Caro's line follows one of several answers, which need not be the one that is taken here.
        if !self.vcf_board.vacant().contains(*four) {
            return;
        }
        zone.squares.insert(*four);
        zone.unbounded |= self.vcf_board.may_be_forbidden(*four, attacker);
        self.after(*four, |solver| {
            for five in solver.vcf_board.fives(attacker) {
                zone.squares.insert(five);
                zone.unbounded |= solver.vcf_board.may_be_forbidden(five, defender);
            }
            if let Some(&answer) = solver.answers_to_four().first() {
                solver.after(answer, |solver| solver.trace(rest, zone));
            }
        });
    }
}
