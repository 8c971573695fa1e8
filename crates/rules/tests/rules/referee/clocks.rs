use super::*;

/// The seconds left of 60, with an increment of 2, if each of the `timed` plays takes 10.
fn seconds_left(opening: Opening, untimed: &str, timed: &[&str]) -> [u64; 2] {
    let control =
        TimeControl { initial: Duration::from_mins(1), increment: Duration::from_secs(2) };
    let mut game = game(Terms::new(opening, Some(control)), untimed);
    for (text, count) in timed.iter().zip(1..) {
        game.act(game.seat_to_act(), play(text), second(10 * count)).unwrap();
    }
    game.clocks().unwrap().left.map(|left| left.as_secs())
}

#[test]
fn the_increment_comes_when_the_turn_passes_to_the_other_seat() {
    let after = |timed| seconds_left(Opening::Soosyrv8, "h8, h9, j10, white", timed);
    assert_eq!(after(&["i9"]), [60, 50]);
    assert_eq!(after(&["i9", "declare 2"]), [60, 42]);
    assert_eq!(after(&["i9", "declare 2", "black", "propose g9 i10"]), [42, 42]);
}

#[test]
fn a_clock_stays_with_its_seat_when_the_colours_change() {
    let after = |timed| seconds_left(Opening::Soosyrv8, "h8, h9, j10, white", timed);
    assert_eq!(after(&["i9", "declare 2", "white"]), [52, 42]);
}

#[test]
fn swap2_has_an_increment_for_each_step() {
    assert_eq!(seconds_left(Opening::Swap2, "h8, h9, j10, two_more", &["a1", "a2"]), [60, 44]);
}
