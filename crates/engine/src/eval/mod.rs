//! What a position and a move are worth, without search.

// Code is compiled for AVX2 only where it is inlined into the dispatch.
#![allow(clippy::inline_always)]

pub mod layout;
mod model;
mod network;
mod simd;
pub mod views;

pub use model::{Model, Side};
pub use network::Network;

use self::{
    layout::VALUE_PARTS,
    simd::{Simd, dispatch},
};
use crate::{
    board::Board,
    pattern::Threat,
    score::MAX_ESTIMATE,
    square::{Square, SquareSet},
};

/// The position's score for the side to move.
pub fn evaluate(board: &Board, network: &mut Network) -> i32 {
    dispatch!(|simd| evaluate_with(simd, board, network))
}

/// Replaces `moves` by each of `squares` with its promise, in log-odds on the scale of scores.
pub fn promises(
    board: &Board,
    network: &mut Network,
    squares: &SquareSet,
    moves: &mut Vec<(Square, i32)>,
) {
    dispatch!(|simd| promises_with(simd, board, network, squares, moves));
}

#[inline(always)]
fn evaluate_with(simd: impl Simd, board: &Board, network: &mut Network) -> i32 {
    let side = board.side(board.turn());
    let hidden = network.hidden(simd, board, side);
    let linear = board.value() / VALUE_PARTS + i32::from(side.threats[threat_set(board)]);
    (linear + network.value(simd, &hidden)).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

#[inline(always)]
fn promises_with(
    simd: impl Simd,
    board: &Board,
    network: &mut Network,
    squares: &SquareSet,
    moves: &mut Vec<(Square, i32)>,
) {
    let (us, them) = (board.turn(), !board.turn());
    let hidden = network.hidden(simd, board, board.side(us));
    let policy = network.policy(simd, &hidden, us);
    moves.clear();
    for square in squares.iter() {
        let patterns = &board.cell(square).patterns;
        let attack = board.side(us).pattern(patterns[us.index()]).attack;
        let defence = board.side(them).pattern(patterns[them.index()]).defence;
        moves.push((square, i32::from(attack) + i32::from(defence)));
    }
    let count = moves.len();
    moves.resize(count.next_multiple_of(4), (Square::default(), 0));
    for four in moves.as_chunks_mut::<4>().0 {
        let corrections =
            network.promises(simd, &policy, [four[0].0, four[1].0, four[2].0, four[3].0]);
        for (entry, correction) in four.iter_mut().zip(corrections) {
            entry.1 += correction;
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

#[cfg(test)]
mod tests {
    use gomoku_rules::{Position, Rule, Size};

    use super::{simd::Portable, *};

    /// The fastest path, updated through moves and undos, against the portable one from scratch.
    #[test]
    fn every_path_gives_the_same_scores() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (rule, size) in
            Rule::ALL.into_iter().zip([Size::MAX, Size::MIN, Size::default(), Size::default()])
        {
            let mut board = Board::new(&Position::new(rule, size), Model::embedded());
            let (mut running, mut played) = (Network::new(board.model(), size), 0);
            for _ in 0..300 {
                let square = rng.choice(board.candidates().iter().collect::<Vec<_>>());
                if let Some(square) = square.filter(|_| played == 0 || rng.u8(..5) < 3) {
                    board.play(square);
                    played += 1;
                } else {
                    board.undo();
                    played -= 1;
                }
                if rng.bool() {
                    let (mut fresh, squares) =
                        (Network::new(board.model(), size), board.candidates());
                    assert_eq!(
                        evaluate(&board, &mut running),
                        evaluate_with(Portable, &board, &mut fresh)
                    );
                    let (mut fast, mut plain) = (Vec::new(), Vec::new());
                    promises(&board, &mut running, &squares, &mut fast);
                    promises_with(Portable, &board, &mut fresh, &squares, &mut plain);
                    assert_eq!(fast, plain);
                }
            }
        }
    }
}
