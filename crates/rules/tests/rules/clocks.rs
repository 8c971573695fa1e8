use std::time::Duration;

use Seat::{One, Two};

use super::*;

/// Sixty seconds each, and two more a move.
fn timed(moves: &str) -> Game {
    let control =
        TimeControl { initial: Duration::from_mins(1), increment: Duration::from_secs(2) };
    game(Terms { time_control: Some(control), ..Terms::default() }, moves)
}

fn seconds_left(game: &Game) -> [u64; 2] {
    game.clocks().unwrap().left.map(|left| left.as_secs())
}

#[test]
fn the_clock_starts_once_each_seat_has_acted() {
    let mut game = timed("h8");
    assert_eq!(game.flag_falls_at(), None);
    game.act(Two, stone("h9"), second(500)).unwrap();
    assert_eq!(seconds_left(&game), [60, 60]);
    assert_eq!(game.clocks().unwrap().running, Some((One, second(500))));
}

#[test]
fn a_move_costs_its_time_and_earns_the_increment() {
    let mut game = timed("h8 h9");
    game.act(Two, Action::Offer(OfferKind::Draw), second(4)).unwrap();
    game.act(One, stone("a1"), second(10)).unwrap();
    assert_eq!(seconds_left(&game), [52, 60]);
    game.act(One, Action::Resign, second(15)).unwrap();
    assert_eq!(seconds_left(&game), [52, 55]);
}

#[test]
fn undo_restores_the_clocks() {
    let mut game = timed("h8 h9");
    game.act(One, stone("a1"), second(10)).unwrap();
    game.act(Two, stone("a2"), second(30)).unwrap();
    game.act(Two, Action::Undo(1), second(40)).unwrap();
    assert_eq!(seconds_left(&game), [52, 60]);
    assert_eq!(game.flag_falls_at(), Some(second(100)));
}

#[test]
fn a_late_five_does_not_win() {
    let mut game = timed("h8 a1 i8 a2 j8 a3 k8 a4");
    assert!(!game.check_flag(second(65)));
    assert_eq!(game.act(One, stone("l8"), second(66)), Err(Refusal::Over));
    assert!(game.check_flag(second(90)));
    assert_eq!(
        game.outcome().map(|end| (end.winner, end.reason)),
        Some((Some(Two), Reason::Timeout))
    );
    assert_eq!(seconds_left(&game), [0, 66]);
    assert!(!game.check_flag(second(91)));
}
