//! What a position and a move are worth, without search.

mod weights;

pub use weights::Weights;

use crate::{board::Board, pattern::Rank, score::MAX_ESTIMATE, square::Square};

/// The ranks whose presence, for the side to move and for the other, makes up a threat set.
const MOVER_THREATS: [Rank; 5] =
    [Rank::Three, Rank::ThreePlus, Rank::DoubleThree, Rank::FourPlus, Rank::FourThree];
const WAITER_THREATS: [Rank; 5] =
    [Rank::ThreePlus, Rank::DoubleThree, Rank::FourPlus, Rank::FourThree, Rank::OpenFour];
const THREAT_SETS: usize = 1 << (MOVER_THREATS.len() + WAITER_THREATS.len());

/// The position's score for the side to move.
pub fn evaluate(board: &Board) -> i32 {
    let threats = board.weights().threats[board.turn().index()][threat_set(board)];
    (board.value() + i32::from(threats)).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

/// How promising a move is, as log-odds on the scale of scores.
pub fn promise(board: &Board, square: Square) -> i32 {
    let (us, weights, crosses) = (board.turn(), board.weights(), board.cell(square).crosses);
    i32::from(weights.cross(us, crosses[us.index()]).attack)
        + i32::from(weights.cross(!us, crosses[(!us).index()]).defence)
}

fn threat_set(board: &Board) -> usize {
    let mover = MOVER_THREATS.map(|rank| board.has(board.turn(), rank));
    let waiter = WAITER_THREATS.map(|rank| board.has(!board.turn(), rank));
    mover.into_iter().chain(waiter).fold(0, |set, present| set << 1 | usize::from(present))
}
