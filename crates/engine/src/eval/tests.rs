use gomoku_rules::{Position, Rule, Size};

use super::*;
use crate::simd::Portable;

fn portable_score(board: &Board) -> Evaluation {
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
    let games = Rule::ALL.into_iter().zip(sizes);
    for ((rule, size), model) in
        games.flat_map(|game| [(game, Model::strongest()), (game, Model::rated())])
    {
        let mut board = Board::new(&Position::new(rule, size), model);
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

/// The groups' states are numbered, and their outputs summed, in 16 bits.
#[test]
fn the_largest_board_can_be_filled_and_emptied() {
    let size = Size::MAX;
    let mut board = Board::new(&Position::new(Rule::Freestyle, size), Model::strongest());
    let mut running = Accumulator::new(board.model(), size);
    let mut points: Vec<_> = size.points().collect();
    fastrand::Rng::with_seed(1).shuffle(&mut points);
    let mut scores = Vec::new();
    for &point in &points {
        scores.push(evaluate(&board, &mut running));
        board.play(point.into());
    }
    evaluate(&board, &mut running);
    assert_eq!(running.groups().map(groups::Groups::pooled), Some([[0; _]; 2]));
    for score in scores.into_iter().rev() {
        board.undo();
        assert_eq!(evaluate(&board, &mut running), score);
    }
}

#[test]
fn a_file_of_another_shape_or_length_is_refused() {
    let files: [&[u8]; 2] =
        [include_bytes!("../../weights/strongest.bin"), include_bytes!("../../weights/rated.bin")];
    for file in files {
        assert!(Model::from_bytes(file).is_some());
        assert!(Model::from_bytes(&file[..file.len() - 2]).is_none());
        for at in [3, 10] {
            let mut other = file.to_vec();
            other[at] ^= b'R' ^ b'W';
            assert!(Model::from_bytes(&other).is_none());
        }
    }
}
