use Seat::{One, Two};

use super::*;

fn opened() -> Game {
    game(Terms { opening: Opening::Swap2, time_control: None }, "h8 h9 j10")
}

fn choose(game: &mut Game, seat: Seat, choice: Choice) -> Result<(), Refusal> {
    game.act(seat, Action::Play(Play::Choice(choice)), second(0))
}

#[test]
fn the_second_seat_may_take_either_colour() {
    for (color, to_act) in [(Color::Black, One), (Color::White, Two)] {
        let mut game = opened();
        assert_eq!(choose(&mut game, One, Choice::Take(color)), Err(Refusal::NotYourTurn));
        choose(&mut game, Two, Choice::Take(color)).unwrap();
        assert_eq!((game.color_of(Two), game.seat_to_act(), game.swap2()), (color, to_act, None));
    }
}

#[test]
fn two_more_stones_hand_the_choice_back_for_good() {
    let mut game = opened();
    choose(&mut game, Two, Choice::TwoMore).unwrap();
    game.act(Two, stone("a1"), second(0)).unwrap();
    game.act(Two, stone("a2"), second(0)).unwrap();
    let due = Swap2::Choose { seat: One, two_more: false };
    assert_eq!(choose(&mut game, One, Choice::TwoMore), Err(Refusal::OpeningUnderway(due)));
    assert_eq!(game.act(One, stone("a3"), second(0)), Err(Refusal::OpeningUnderway(due)));
    choose(&mut game, One, Choice::Take(Color::White)).unwrap();
    assert_eq!(game.seat_of(Color::Black), Two);
}

#[test]
fn the_opening_cannot_be_undone() {
    let mut game = opened();
    assert!(matches!(game.act(One, Action::Undo(1), second(0)), Err(Refusal::OpeningUnderway(_))));
    choose(&mut game, Two, Choice::Take(Color::White)).unwrap();
    game.act(Two, stone("a1"), second(0)).unwrap();
    assert_eq!(game.undoable().len(), 1);
}

#[test]
fn swap2_applies_under_any_rule_but_only_from_an_empty_board() {
    let terms = Terms { opening: Opening::Swap2, time_control: None };
    let renju = Game::new(played(Rule::Renju, 15, ""), terms).unwrap();
    assert_eq!(renju.swap2(), Some(Swap2::Place { seat: One, stones_left: 3 }));
    let begun = Game::new(played(Rule::Freestyle, 15, "h8"), terms).unwrap();
    assert_eq!((begun.swap2(), begun.terms()), (None, terms));
}

#[test]
fn the_referees_game_goes_on_from_a_plain_one() {
    let game = gomoku_rules::referee::Game::from(opened());
    let due = game.opening_step().unwrap();
    assert_eq!(due.to_string(), opened().swap2().unwrap().to_string());
}
