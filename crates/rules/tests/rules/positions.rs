use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

fn start(rule: Rule, first: Color, black: &str, white: &str) -> Result<Position, StartError> {
    let setup = Setup { black: parse_points(black).unwrap(), white: parse_points(white).unwrap() };
    Position::from_start(Start { rule, first, setup, ..Start::default() })
}

#[test]
fn a_full_board_is_a_draw() {
    let moves = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";
    assert_eq!(played(Rule::Freestyle, 5, moves).verdict(), Some(&Verdict::NoMoves));
}

#[test]
fn black_with_only_a_forbidden_point_left_draws() {
    let rows = ["XXX.XX", "OOXXOO", "XXOOXX", "OOXXOO", "XXOOXX", "OOXXO."];
    let stones = |symbol| {
        let size = Size::new(6).unwrap();
        let at = |p: &Point| rows[usize::from(p.row() - 1)].as_bytes()[usize::from(p.col() - 1)];
        size.points().filter(|point| at(point) == symbol).collect()
    };
    let setup = Setup { black: stones(b'X'), white: stones(b'O') };
    let start =
        Start { rule: Rule::Renju, size: Size::new(6).unwrap(), first: Color::White, setup };
    let mut position = Position::from_start(start).unwrap();
    position.play(point("f6")).unwrap();
    assert_eq!(position.verdict(), Some(&Verdict::NoMoves));
}

#[test]
fn white_may_open_except_in_renju_without_a_setup() {
    assert_eq!(start(Rule::Caro, Color::White, "", "").unwrap().turn(), Color::White);
    assert_eq!(start(Rule::Renju, Color::White, "", ""), Err(StartError::WhiteOpensRenju));
    assert_eq!(start(Rule::Renju, Color::White, "h8", "").unwrap().turn(), Color::White);
}

#[test]
fn a_setup_must_fit_the_board_and_be_undecided() {
    let refusal = |black, white| start(Rule::Freestyle, Color::Black, black, white).unwrap_err();
    assert_eq!(refusal("p1", ""), StartError::OffBoard(point("p1"), Size::default()));
    assert_eq!(refusal("h8", "h8"), StartError::Doubled(point("h8")));
    assert_eq!(refusal("", "a1 a2 a3 a4 a5"), StartError::Decided);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), cases: 64, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_retraces_any_game(rule in 0..4usize, side in 5..12u8, picks in any::<[Index; 32]>()) {
        let mut position = Position::new(Rule::ALL[rule], Size::new(side).unwrap());
        let mut history = Vec::new();
        for pick in picks.iter().cycle() {
            let legal: Vec<_> = position.legal_moves().collect();
            prop_assert_eq!(legal.is_empty(), position.verdict().is_some());
            if legal.is_empty() {
                break;
            }
            history.push(position.clone());
            position.play(*pick.get(&legal)).unwrap();
        }
        while position.undo().is_some() {
            prop_assert_eq!(Some(&position), history.last());
            history.pop();
        }
        prop_assert!(history.is_empty());
    }
}
