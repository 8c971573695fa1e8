//! The fast board against the plain referee and against brute force, on seeded random games.

use gomoku_rules::{Position, Rule, Setup, Size, Start};

use super::*;

/// Visits the positions of random games whose stones crowd together, so that threats abound.
fn for_random_positions(games: u64, mut visit: impl FnMut(&Position, &mut Board)) {
    for seed in 0..games {
        let mut rng = fastrand::Rng::with_seed(seed);
        let size = Size::new([5, 7, 8, 9, 26][seed as usize % 5]).expect("valid sizes");
        let mut position = Position::new(Rule::ALL[seed as usize % 4], size);
        let mut board = Board::new(&position, Model::strongest());
        while position.verdict().is_none() && position.moves().len() < 60 {
            visit(&position, &mut board);
            let legal: Vec<_> = position.legal_moves().collect();
            let corner = legal.iter().filter(|p| p.row().min(p.col()) + 9 > size.get());
            let point = *rng.choice(corner.collect::<Vec<_>>()).unwrap_or(&legal[0]);
            position.play(point).expect("a legal move");
            board.play(point.into());
        }
    }
}

/// Whether the side to move can force a five within `plies`, by trying every move near a stone.
fn wins_by_force(board: &mut Board, plies: i32) -> bool {
    let us = board.turn();
    if board.has(us, Threat::Five) || plies < 3 {
        return board.has(us, Threat::Five);
    }
    let least = if plies == 3 { Threat::Four } else { Threat::Three };
    board.candidates().iter().any(|square| {
        board.threat(square, us) >= least && board.allows(square, us) && {
            board.play(square);
            let wins = loses_by_force(board, plies - 1);
            board.undo();
            wins
        }
    })
}

fn loses_by_force(board: &mut Board, plies: i32) -> bool {
    let us = board.turn();
    let nearby = |square: &Square| board.history.iter().any(|m| m.square.distance(*square) <= 5);
    let replies: Vec<_> = board.vacant.iter().filter(nearby).collect();
    !board.has(us, Threat::Five)
        && !board.is_full()
        && replies.into_iter().all(|square| {
            !board.allows(square, us) || {
                board.play(square);
                let lost = wins_by_force(board, plies - 1);
                board.undo();
                lost
            }
        })
}

#[test]
fn fives_and_forbidden_points_agree_with_the_referee() {
    let mut fives = 0;
    let mut fouls = 0;
    for_random_positions(400, |position, board| {
        let rule = position.rule();
        let stones = position.board();
        for (point, color) in stones.vacancies().flat_map(|p| Color::ALL.map(|color| (p, color))) {
            let five = rule.winning_line(stones, point, color).is_some();
            let foul = rule.foul(stones, point, color).is_some();
            assert_eq!(
                board.threat(point.into(), color) == Threat::Five,
                five,
                "{point} {position:?}"
            );
            assert_eq!(!board.allows(point.into(), color), foul, "{point} {position:?}");
            fives += u32::from(five);
            fouls += u32::from(foul);
        }
    });
    assert!(fives > 100 && fouls > 100, "only {fives} fives and {fouls} fouls came up");
}

/// Pairs of black columns, between which each double three depends on the next. Where the lines
/// are in doubt the board asks the referee, so only their own verdicts can be checked against it.
#[test]
fn in_endless_chains_of_double_threes_the_lines_are_right_or_in_doubt() {
    let mut fouls = 0;
    let mut doubts = 0;
    for period in 6..=9 {
        let black = Size::MAX.points().filter(|point| point.col() % period < 2).collect();
        let setup = Setup { black, white: Vec::new() };
        let start = Start { rule: Rule::Renju, size: Size::MAX, first: Color::Black, setup };
        let position = Position::from_start(start).expect("overlines do not win");
        let mut board = Board::new(&position, Model::strongest());
        for point in position.board().vacancies() {
            let is_foul = position.check(point).is_err();
            if let Some(verdict) =
                renju::is_foul_by_lines(&mut board.lines, point.into(), board.tables)
            {
                assert_eq!(verdict, is_foul, "{point}, period {period}");
                fouls += u32::from(is_foul);
            } else {
                doubts += 1;
            }
        }
        // These are the stones that the referee is asked about.
        assert_eq!(&board.lines.stones(), position.board());
        let allowed = board.vacant.iter().filter(|&square| board.allows(square, Color::Black));
        assert!(allowed.map(Square::point).eq(position.legal_moves()), "period {period}");
    }
    assert!(fouls > 100 && doubts > 100, "only {fouls} fouls and {doubts} doubts came up");
}

#[test]
fn a_vcf_board_sees_the_fours_and_fives_that_the_board_does() {
    let mut fours = 0;
    let mut blocks = 0;
    for_random_positions(200, |position, board| {
        let mut vcf_board = VcfBoard::of(board);
        assert_eq!(vcf_board.hash(), board.hash());
        for color in Color::ALL {
            let fives: SquareSet = board.threat_squares(color, Threat::Five).collect();
            assert_eq!(vcf_board.fives(color).collect::<SquareSet>(), fives, "{position:?}");
            for four in board.threat_squares(color, Threat::Four).filter(|&at| !fives.contains(at))
            {
                assert!(vcf_board.gaps(color).flatten().any(|gap| gap == four), "{position:?}");
                fours += 1;
            }
            for square in board.vacant.iter() {
                assert_eq!(vcf_board.allows(square, color), board.allows(square, color));
            }
        }
        let stoppers: SquareSet = vcf_board.five_stoppers().into_iter().flatten().collect();
        assert_eq!(stoppers, board.five_stoppers(), "{position:?}");
        blocks += stoppers.len();
    });
    assert!(fours > 1_000 && blocks > 100, "only {fours} fours and {blocks} blocks came up");
}

#[test]
fn a_board_follows_its_vcf_board_through_moves_and_undos() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut position = Position::new(Rule::Standard, Size::default());
    let mut board = Board::new(&position, Model::strongest());
    let mut vcf_board = VcfBoard::of(&board);
    for _ in 0..100 {
        for _ in 0..rng.u8(..4) {
            position.undo();
            vcf_board.undo();
        }
        for _ in 0..rng.u8(..5) {
            let Some(point) = rng.choice(position.legal_moves().collect::<Vec<_>>()) else { break };
            position.play(point).expect("a legal move");
            vcf_board.play(point.into());
        }
        board.sync_with(&vcf_board);
        let fresh = Board::new(&position, Model::strongest());
        assert_eq!((board.hash(), board.state), (fresh.hash(), fresh.state));
    }
}

#[test]
fn undo_restores_everything() {
    for_random_positions(20, |position, board| {
        for square in board.candidates().iter().take(5) {
            board.play(square);
            board.undo();
        }
        let fresh = Board::new(position, Model::strongest());
        assert_eq!((board.hash(), board.state), (fresh.hash(), fresh.state));
        assert!(board.vacant.iter().all(|square| board.cell(square) == fresh.cell(square)));
    });
}

#[test]
fn a_quick_win_holds_against_every_defence() {
    let mut forks = 0;
    for_random_positions(200, |position, board| {
        if let Some(QuickWin { square, plies: plies @ 3.. }) = board.quick_win() {
            board.play(square);
            assert!(loses_by_force(board, plies - 1), "{square:?} {position:?}");
            board.undo();
            forks += u32::from(plies == 5);
        }
    });
    assert!(forks > 20, "only {forks} forks came up");
}

#[test]
fn every_move_outside_the_defences_loses() {
    let mut refuted = 0;
    for_random_positions(200, |position, board| {
        let us = board.turn();
        if board.has(us, Threat::Five) {
            return;
        }
        let Some(defences) = board.defences() else { return };
        for square in board.vacant.iter().filter(|&square| !defences.contains(square)) {
            if board.allows(square, us) {
                board.play(square);
                assert!(board.quick_win().is_some(), "{} {position:?}", square.point());
                board.undo();
                refuted += 1;
            }
        }
    });
    assert!(refuted > 10_000, "only {refuted} moves came up");
}
