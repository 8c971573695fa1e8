use Color::{Black, White};

use super::*;

const SIX: &str = "h8 h9 j10 i9 g9 a1";

#[test]
fn only_renju_allows_a_pass_and_only_once_six_stones_are_down() {
    assert_eq!(played(Rule::Standard, 15, SIX).pass(), Err(IllegalPass::NotRenju));
    assert_eq!(played(Rule::Renju, 15, "h8 h9 j10 i9 g9").pass(), Err(IllegalPass::TooEarly));
    assert_eq!(played(Rule::Renju, 15, SIX).pass(), Ok(()));

    let setup = Setup { black: Vec::new(), white: parse_points(SIX).unwrap() };
    let start = Start { rule: Rule::Renju, setup, ..Start::default() };
    assert_eq!(Position::from_start(start).unwrap().pass(), Ok(()));
}

#[test]
fn after_a_pass_one_colour_moves_twice_in_a_row() {
    let mut position = played(Rule::Renju, 15, SIX);
    position.pass().unwrap();
    position.play(point("b1")).unwrap();
    position.pass().unwrap();

    let passes: Vec<_> = position.passes().iter().map(|pass| (pass.color, pass.after)).collect();
    assert_eq!(passes, [(Black, 6), (Black, 7)]);
    assert_eq!(position.moves().len(), 7);
    assert_eq!(
        [4, 5, 6, 7].map(|index| position.color_of_move(index)),
        [Black, White, White, White]
    );
    assert_eq!(position.board().get(point("b1")), Some(White));
    assert_eq!(
        position.turns().skip(5).collect::<Vec<_>>(),
        [(White, Some(point("a1"))), (Black, None), (White, Some(point("b1"))), (Black, None)]
    );
}

#[test]
fn two_passes_in_a_row_draw() {
    let mut position = played(Rule::Renju, 15, SIX);
    position.pass().unwrap();
    assert_eq!(position.verdict(), None);
    position.pass().unwrap();
    assert_eq!(position.verdict(), Some(&Verdict::NoMoves));
    assert_eq!(position.pass(), Err(IllegalPass::Decided));
    assert_eq!(Game::concluded(position, None).outcome().unwrap().reason, Reason::Agreement);
}

#[test]
fn undo_takes_back_a_move_and_the_passes_since() {
    let mut position = played(Rule::Renju, 15, SIX);
    assert_eq!(position.undo_pass(), None);
    position.pass().unwrap();
    let before = position.clone();
    position.play(point("b1")).unwrap();
    assert_eq!(position.undo_pass(), None);
    position.pass().unwrap();
    position.pass().unwrap();

    assert_eq!(position.undo(), Some(point("b1")));
    assert_eq!(position, before);
    assert_eq!(position.undo_pass().map(|pass| pass.color), Some(Black));
    assert_eq!(position, played(Rule::Renju, 15, SIX));
}
