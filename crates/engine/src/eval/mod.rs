//! What a position and a move are worth, without search.

// Code is compiled for vector instructions only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

mod accumulator;
mod evaluation;
pub mod features;
pub mod groups;
mod head;
pub mod layout;
mod linear;
mod model;
pub mod recency;
mod scored_move;

#[cfg(test)]
mod tests;

pub use accumulator::Accumulator;
pub use evaluation::Evaluation;
pub use model::{Bucket, Model};
pub use scored_move::ScoredMove;

use self::{
    head::Head,
    layout::{BEARINGS, VALUE_PARTS},
    recency::Bearings,
};
use crate::{
    board::Board,
    pattern::Threat,
    simd::{Simd, dispatch},
    square::SquareSet,
};

/// The static score for the side to move, and its uncertainty.
pub fn evaluate(board: &Board, accumulator: &mut Accumulator) -> Evaluation {
    dispatch!(|simd| evaluate_with(simd, board, accumulator))
}

/// Replaces `moves` by each of `squares` with its policy, in the order of the squares.
pub fn score_moves(
    board: &Board,
    accumulator: &mut Accumulator,
    squares: &SquareSet,
    moves: &mut Vec<ScoredMove>,
) {
    dispatch!(|simd| score_moves_with(simd, board, accumulator, squares, moves));
}

/// The most favoured of `moves` that comes after `last`.
pub fn next_best(moves: &[ScoredMove], last: ScoredMove) -> Option<ScoredMove> {
    dispatch!(|_simd| last.next_in(moves))
}

#[inline(always)]
fn evaluate_with(simd: impl Simd, board: &Board, accumulator: &mut Accumulator) -> Evaluation {
    let bucket = board.bucket(board.turn());
    accumulator.sync_with(simd, board);
    let threats = threat_set(board);
    let head = Head::new(simd, accumulator, board.turn(), bucket, threats);
    let linear =
        accumulator.linear.get(board.turn()) / VALUE_PARTS + i32::from(bucket.threats[threats]);
    let network = head.value();
    Evaluation::new(linear + network.score, network.uncertainty)
}

#[inline(always)]
fn score_moves_with(
    simd: impl Simd,
    board: &Board,
    accumulator: &mut Accumulator,
    squares: &SquareSet,
    moves: &mut Vec<ScoredMove>,
) {
    let (us, them) = (board.turn(), !board.turn());
    let (ours, theirs) = (board.bucket(us), board.bucket(them));
    accumulator.sync_with(simd, board);
    let head = Head::new(simd, accumulator, us, ours, threat_set(board));
    let query = head.query();
    let count = squares.len();
    // The network scores four moves at a time.
    moves.resize(count.next_multiple_of(4), ScoredMove::default());
    moves[count..].fill(ScoredMove::default());
    let slots = &mut moves[..];
    let (regional, bearings) = (board.model().regional.as_ref(), Bearings::new(board));
    squares.iter().enumerate().for_each(|(index, square)| {
        let patterns = &board.cell(square).patterns;
        let attack = ours.pattern(patterns[us.index()]).attack;
        let defence = theirs.pattern(patterns[them.index()]).defence;
        let mut policy = i32::from(attack) + i32::from(defence);
        if let Some(regional) = regional {
            let threat = patterns[us.index()].threat() as usize;
            for (weights, bearing) in regional.recency.iter().zip(bearings.of(square)) {
                policy += i32::from(weights[usize::from(bearing) % BEARINGS][threat]);
            }
        }
        slots[index] = ScoredMove::new(square, policy);
    });
    for four in slots.as_chunks_mut::<4>().0 {
        let squares = [four[0].square(), four[1].square(), four[2].square(), four[3].square()];
        let corrections = head.policy(&query, squares);
        for place in 0..4 {
            four[place].add_policy(corrections[place]);
        }
    }
    moves.truncate(count);
}

/// Which of the telling threats each side has somewhere on the board, a bit each.
pub fn threat_set(board: &Board) -> usize {
    use Threat::{DoubleThree, FourPlus, FourThree, OpenFour, Three, ThreePlus};
    let mut set = 0;
    for threat in [Three, ThreePlus, DoubleThree, FourPlus, FourThree] {
        set = set << 1 | usize::from(board.has(board.turn(), threat));
    }
    for threat in [ThreePlus, DoubleThree, FourPlus, FourThree, OpenFour] {
        set = set << 1 | usize::from(board.has(!board.turn(), threat));
    }
    set
}
