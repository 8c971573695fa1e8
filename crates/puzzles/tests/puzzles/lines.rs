//! Verdicts in positions that are small enough to check by eye.

use gomoku_puzzles::{Goal, Judgement, LineError, Puzzle, PuzzleId, Status};
use gomoku_rules::{Color, IllegalMove, Point, Position, Rule, Setup, Start, parse_points};

fn points(text: &str) -> Vec<Point> {
    parse_points(text).expect("points")
}

fn position(rule: Rule, first: Color, black: &str, white: &str) -> Position {
    let setup = Setup { black: points(black), white: points(white) };
    Position::from_start(Start { rule, first, setup, ..Start::default() }).expect("a valid start")
}

fn find(position: &Position, goal: Goal) -> Option<Puzzle> {
    Puzzle::find(position, goal, 3, u64::MAX).expect("no limit")
}

fn blacks_puzzle(goal: Goal, black: &str, white: &str) -> Puzzle {
    find(&position(Rule::Freestyle, Color::Black, black, white), goal).expect("a win")
}

fn judge(puzzle: &Puzzle, line: &str) -> Judgement {
    puzzle.judge(&points(line)).expect("a verdict")
}

fn first_moves(puzzle: &Puzzle) -> Vec<Point> {
    puzzle.audit(u64::MAX).expect("an easy puzzle").first_moves
}

#[test]
fn either_end_of_an_open_three_is_right_and_a_broken_four_is_blocked() {
    let puzzle = blacks_puzzle(Goal::Vcf, "h8 i8 j8", "a1 a15 o1");
    assert_eq!(puzzle.moves(), 2);
    assert_eq!(first_moves(&puzzle), points("g8 k8"));

    let broken = judge(&puzzle, "f8");
    assert_eq!((broken.status, broken.reply), (Status::Wrong, Some(points("g8")[0])));
    let solved = judge(&puzzle, "g8 f8 k8");
    assert_eq!((solved.status, solved.reply), (Status::Solved, None));
    assert_eq!(solved.position.winner(), Some(Color::Black));
}

#[test]
fn a_line_is_judged_at_its_first_wrong_move_whatever_follows() {
    let puzzle = blacks_puzzle(Goal::Vcf, "h8 i8 j8", "a1 a15 o1");
    let judged = judge(&puzzle, "f8 o15 g8");
    assert_eq!(judged.status, Status::Wrong);
    assert_eq!(judged.position.moves(), points("f8 g8"));
}

#[test]
fn a_double_three_wins_a_vct_but_is_no_vcf_and_is_forbidden_in_renju() {
    let under = |rule| position(rule, Color::Black, "f8 g8 h9 h10", "a1 a15 o1 o15");
    let puzzle = find(&under(Rule::Freestyle), Goal::Vct).expect("a win");
    assert_eq!(puzzle.moves(), 3);
    assert_eq!(judge(&puzzle, "h8").status, Status::Continue);

    assert_eq!(find(&under(Rule::Freestyle), Goal::Vcf), None);
    assert_eq!(find(&under(Rule::Renju), Goal::Vct), None);
}

#[test]
fn white_wins_with_a_lone_four_whose_block_is_forbidden() {
    let under = |rule| position(rule, Color::White, "f8 g8 h9 h10 m13", "j10 k11 l12 a1");
    let puzzle = find(&under(Rule::Renju), Goal::Vcf).expect("a win");
    assert_eq!((puzzle.moves(), first_moves(&puzzle)), (2, points("i9")));
    assert!(matches!(
        puzzle.judge(&points("i9 h8 g7")),
        Err(LineError::Illegal(2, IllegalMove::Forbidden(..)))
    ));

    assert_eq!(find(&under(Rule::Freestyle), Goal::Vcf), None);
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let under = |rule| position(rule, Color::Black, "e8 f8 g8 i8 j8", "d8 k8 a1 a15 o1");
    assert_eq!(find(&under(Rule::Freestyle), Goal::Vcf).map(|puzzle| puzzle.moves()), Some(1));
    assert_eq!(find(&under(Rule::Standard), Goal::Vcf), None);
}

#[test]
fn a_defence_that_gives_the_win_away_is_noticed() {
    // h8 makes a four on row 8, which i8 blocks, and an open three on column h.
    let puzzle = blacks_puzzle(Goal::Vcf, "e8 f8 g8 h9 h10", "d8 a1 a15 o1 o15");
    assert_eq!(puzzle.moves(), 3);

    for (line, well_defended) in
        [("h8 i8 h7 h6 h11", true), ("h8 i8 h7 h11 h6", true), ("h8 b2 i8", false)]
    {
        let judged = judge(&puzzle, line);
        assert_eq!(
            (judged.status, judged.well_defended),
            (Status::Solved, well_defended),
            "{line}"
        );
    }
}

#[test]
fn a_line_that_cannot_be_played_has_no_verdict() {
    let puzzle = blacks_puzzle(Goal::Vcf, "h8 i8 j8", "a1 a15 o1");
    let fault = |line| puzzle.judge(&points(line)).expect_err("a fault");
    assert_eq!(fault(""), LineError::EndsWithDefence);
    assert_eq!(fault("g8 f8"), LineError::EndsWithDefence);
    assert_eq!(fault("g8 f8 b2 b3 k8"), LineError::TooLong(3));
    assert!(matches!(fault("g8 f8 f8"), LineError::Illegal(3, IllegalMove::Occupied(..))));
    assert!(matches!(fault("p1"), LineError::Illegal(1, IllegalMove::OffBoard(..))));
}

#[test]
fn positions_that_are_alike_have_one_id() {
    let id = |first, black, white| PuzzleId::from(&position(Rule::Freestyle, first, black, white));
    let original = id(Color::Black, "h8 i8 j9", "g8 h10");

    let mirrored = id(Color::Black, "h8 g8 f9", "i8 h10");
    let transposed = id(Color::Black, "h8 h9 i10", "h7 j8");
    let shifted = id(Color::Black, "b1 c1 d2", "a1 b3");
    let recoloured = id(Color::White, "g8 h10", "h8 i8 j9");
    assert_eq!([mirrored, transposed, shifted, recoloured], [original; 4]);

    assert_ne!(id(Color::White, "h8 i8 j9", "g8 h10"), original);
    assert_ne!(id(Color::Black, "h8 i8 j9", "g8 h11"), original);
    assert_eq!(original.to_string().parse(), Ok(original));
}
