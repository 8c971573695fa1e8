use gomoku_rules::{Position, Rule, Size};

use super::*;
use crate::simd::Portable;

fn portable_score(board: &Board) -> i32 {
    evaluate_with(Portable, board, &mut Accumulator::new(board.model(), board.size()))
}

fn portable_moves(board: &Board) -> Vec<ScoredMove> {
    let mut accumulator = Accumulator::new(board.model(), board.size());
    let mut moves = Vec::new();
    score_moves_with(Portable, board, &mut accumulator, &board.candidates(), &mut moves);
    moves
}

/// The fastest path, updated through moves and undos, against the portable one from scratch.
#[test]
fn every_path_gives_the_same_scores() {
    let mut rng = fastrand::Rng::with_seed(1);
    let sizes = [Size::MAX, Size::MIN, Size::default(), Size::default()];
    for (rule, size) in Rule::ALL.into_iter().zip(sizes) {
        let mut board = Board::new(&Position::new(rule, size), Model::strongest());
        let mut running = Accumulator::new(board.model(), size);
        let mut moves = Vec::new();
        for _ in 0..300 {
            let square = rng.choice(board.candidates().iter().collect::<Vec<_>>());
            match square {
                Some(square) if board.last_move().is_none() || rng.u8(..5) < 3 => {
                    board.play(square);
                }
                _ => board.undo(),
            }
            if rng.bool() {
                assert_eq!(evaluate(&board, &mut running), portable_score(&board));
                score_moves(&board, &mut running, &board.candidates(), &mut moves);
                assert_eq!(moves, portable_moves(&board));
            }
        }
    }
}
