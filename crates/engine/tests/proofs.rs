//! No proof is false: each is checked with the plain referee alone, or played out.
#![allow(clippy::unwrap_used)]

use std::collections::HashMap;

use fastrand::Rng;
use gomoku_engine::{Engine, ForcedWin, Limits};
use gomoku_rules::{Board, Color, Point, Position, Rule, Size, parse_points};

/// Random moves that leave neither side a five to play, until `vacancies` points are left or none fits.
fn tense(rule: Rule, side: u8, vacancies: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(rule, Size::new(side).unwrap());
    let mut points: Vec<_> = position.size().points().collect();
    rng.shuffle(&mut points);
    for point in points {
        if position.board().vacancies().count() > vacancies
            && position.play(point).is_ok()
            && (position.verdict().is_some() || five(&position, !position.turn()).is_some())
        {
            position.undo();
        }
    }
    position
}

fn five(position: &Position, color: Color) -> Option<Point> {
    position
        .board()
        .vacancies()
        .find(|&point| position.rule().winning_line(position.board(), point, color).is_some())
}

fn prove(engine: &mut Engine, position: &Position, nodes: u64) -> Option<ForcedWin> {
    engine.analyse(position, 1, Limits::default().nodes(nodes))?.forced_win
}

/// Minimax over every legal move. `hints` only order the winner's moves.
fn wins(
    position: &mut Position,
    winner: Color,
    hints: &[Point],
    known: &mut HashMap<Board, bool>,
) -> bool {
    if position.verdict().is_some() {
        return position.winner() == Some(winner);
    }
    let attacking = position.turn() == winner;
    if five(position, position.turn()).is_some() {
        return attacking;
    }
    if let Some(&result) = known.get(position.board()) {
        return result;
    }
    let mut moves: Vec<_> = position.legal_moves().collect();
    moves.sort_by_key(|point| hints.iter().position(|hint| hint == point).unwrap_or(usize::MAX));
    let found = moves.into_iter().any(|point| {
        position.play(point).unwrap();
        let won = wins(position, winner, hints, known);
        position.undo();
        won == attacking
    });
    known.insert(position.board().clone(), found == attacking);
    found == attacking
}

#[test]
fn proofs_on_small_boards_agree_with_brute_force() {
    let mut engine = Engine::with_table_size(1 << 16);
    let mut rng = Rng::with_seed(1);
    for rule in Rule::ALL {
        let mut long_proofs = 0;
        for _ in 0..400 {
            let mut position = tense(rule, rng.u8(6..=8), 13, &mut rng);
            if position.board().vacancies().count() <= 14
                && let Some(proof) = prove(&mut engine, &position, 20_000)
            {
                assert!(
                    wins(&mut position, proof.winner, &proof.moves, &mut HashMap::new()),
                    "{proof:?} {position:?}"
                );
                long_proofs += u32::from(proof.moves.len() > 3);
            }
        }
        assert!(long_proofs >= 10, "only {long_proofs} long proofs came up under {rule}");
    }
}

#[test]
fn a_proven_win_is_won_against_a_defender() {
    let mut engine = Engine::new();
    let mut defender = Engine::new();
    let mut rng = Rng::with_seed(2);
    for rule in Rule::ALL {
        let mut proofs = 0;
        while proofs < 6 {
            let mut position = tense(rule, 11, rng.usize(85..105), &mut rng);
            let Some(proof) =
                prove(&mut engine, &position, 30_000).filter(|proof| proof.moves.len() > 7)
            else {
                continue;
            };
            proofs += 1;
            let mut line = position.clone();
            proof.moves.iter().for_each(|&point| line.play(point).unwrap());
            assert_eq!(line.winner(), Some(proof.winner));

            while position.verdict().is_none() {
                let point = if position.turn() == proof.winner {
                    let again = prove(&mut engine, &position, 3_000_000)
                        .filter(|again| again.winner == proof.winner);
                    again.unwrap_or_else(|| panic!("{proof:?} did not hold in {position:?}")).moves
                        [0]
                } else {
                    defender.search(&position, Limits::default().nodes(5_000)).unwrap().best
                };
                position.play(point).unwrap();
            }
            assert_eq!(position.winner(), Some(proof.winner), "{position:?}");
        }
    }
}

#[test]
fn a_loss_to_a_quiet_move_is_proven() {
    for (rule, moves, winner) in [
        (Rule::Renju, "e12 j7 i12 h7 g10 i7 g7 i6 f11 h9 c14 d13 g8 g9", Color::White),
        (Rule::Standard, "k13 i12 f11 j11 h11 k8 h13 g13 f10", Color::Black),
    ] {
        let mut position = Position::new(rule, Size::default());
        parse_points(moves).unwrap().into_iter().for_each(|point| position.play(point).unwrap());
        let proof = prove(&mut Engine::new(), &position, 100_000);
        assert_eq!(proof.map(|proof| proof.winner), Some(winner), "{moves}");
    }
}
