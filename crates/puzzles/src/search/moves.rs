//! Which moves need searching. A move is left out only if it provably fails.

use gomoku_rules::Color;

use super::{
    board::Board,
    grid::{CELLS, Cell, Cells},
    referee::Referee,
};

/// The only move that stops the other side's five, or no move if it has two. `None` if it has none.
pub fn blocks(board: &Board, mover: Color) -> Option<Cells> {
    let fives = board.fives(!mover);
    if fives.is_empty() {
        return None;
    }
    Some(if fives.len() == 1 { fives } else { Cells::EMPTY })
}

/// Every move that may stop the other side from winning with two more stones, when neither has a five.
pub fn parries(board: &Board, referee: &mut Referee, mover: Color) -> Cells {
    let other = !mover;
    let mut parries = board.vacant;
    for threat in board.double_threats(other) {
        // A white stone anywhere might turn a seeming double three into a real one.
        if referee.restricts(other)
            && (board.may_be_double_three(threat) || !referee.allows(board, threat, other))
        {
            continue;
        }
        let fives = board.fives_after(threat, other);
        let either_five = if fives.len() == 2 { fives } else { Cells::EMPTY };
        parries = parries & (Cells::of(threat) | either_five);
    }
    parries | board.fours(mover)
}

/// Every move but a four that may win in three, when the attacker has no win in two.
///
/// Such a move must threaten to win in two. Otherwise the defender plays somewhere harmless.
pub fn threes(board: &Board, referee: &Referee, attacker: Color) -> Cells {
    let fours = board.fours(attacker);
    // A stone anywhere might lift the foul on one of black's double threats, or put one on its block.
    let hangs_on_a_foul = if referee.restricts(!attacker) {
        fours.into_iter().any(|cell| board.may_be_double_three(cell))
    } else {
        board.double_threats(attacker).next().is_some()
    };
    if hangs_on_a_foul {
        return board.vacant - fours;
    }
    // One four is enough against black, whose block may be forbidden.
    if referee.restricts(!attacker) {
        return board.gaps(board.windows(attacker, 2)) - fours;
    }

    let mut new_windows = [0_u8; CELLS];
    let mut seen = Cells::EMPTY;
    // A double threat is where two windows of three meet: both new, or one new and one old.
    let mut threatening = Cells::EMPTY;
    for window in board.windows(attacker, 2) {
        let meets_a_four = !(window.cells & fours).is_empty();
        threatening = threatening | if meets_a_four { window.cells } else { window.cells & seen };
        seen = seen | window.cells;
        for cell in window.run {
            new_windows[cell] += 1;
        }
    }
    // Blocking one double threat kills two windows, and the next needs two more.
    let old_windows = board.windows(attacker, 3).count();
    let has_enough = |&cell: &Cell| old_windows + usize::from(new_windows[cell]) >= 4;
    ((threatening & board.vacant) - fours).into_iter().filter(has_enough).collect()
}
