use super::*;

/// The stones are their own mirror image in the h column.
const MIRRORED: &str = "h8, h9, h10, white, h7";

#[test]
fn the_declared_count_is_within_the_openings_range() {
    let yamaguchi = opened(Opening::Yamaguchi, "h8, h9, h10");
    assert_eq!(refusal(&yamaguchi, "declare 0"), Refusal::CountOutOfRange { min: 1, max: 12 });
    let soosyrv = opened(Opening::Soosyrv8, MIRRORED);
    assert_eq!(refusal(&soosyrv, "declare 9"), Refusal::CountOutOfRange { min: 1, max: 8 });
    assert_eq!(soosyrv.declared(), None);
    assert_eq!(opened(Opening::Yamaguchi, "h8, h9, h10, declare 12").declared(), Some(12));
}

#[test]
fn proposed_points_are_as_many_as_called_for_empty_and_different_in_shape() {
    let game = opened(Opening::Rif, MIRRORED);
    for (text, expected) in [
        ("propose i9", Refusal::WrongPointCount { given: 1, count: 2 }),
        ("propose i9 i8 i7", Refusal::WrongPointCount { given: 3, count: 2 }),
        ("propose i9 i9", Refusal::RepeatedPoint(point("i9"))),
        ("propose i9 g9", Refusal::SymmetricPoints(point("i9"), point("g9"))),
        ("propose i9 h7", IllegalMove::Occupied(point("h7"), White).into()),
        ("propose i9 p1", IllegalMove::OffBoard(point("p1"), Size::default()).into()),
        ("i9", Refusal::OpeningUnderway(game.opening_step().unwrap())),
    ] {
        assert_eq!(refusal(&game, text), expected, "{text}");
    }
    for len in [13, 256] {
        assert_eq!(Proposal::new(&vec![point("a1"); len]), Err(Refusal::TooManyPoints));
    }
}

#[test]
fn only_a_proposed_point_is_selected_and_it_gets_a_black_stone() {
    let mut game = opened(Opening::Rif, &format!("{MIRRORED}, propose i9 i8"));
    assert_eq!(game.position().moves().len(), 4);
    assert_eq!(refusal(&game, "select g9").to_string(), "g9 was not proposed; select one of i9 i8");
    game.act(Two, play("select i8"), second(0)).unwrap();
    assert_eq!(game.position().board().get(point("i8")), Some(Black));
    assert_eq!(game.position().board().get(point("i9")), None);
}

#[test]
fn a_single_point_is_placed_at_once() {
    for last in ["propose i9", "i9"] {
        let game = opened(Opening::Soosyrv8, &format!("{MIRRORED}, declare 1, black, {last}"));
        assert_eq!(game.position().moves().last(), Some(&point("i9")));
        assert_eq!((game.opening_step(), game.seat_to_act()), (None, Two));
    }
}
