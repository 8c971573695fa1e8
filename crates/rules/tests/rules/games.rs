use Seat::{One, Two};

use super::*;

const DRAW: Action = Action::Offer(OfferKind::Draw);

fn untimed(moves: &str) -> Game {
    game(Terms::default(), moves)
}

#[test]
fn a_waiting_game_can_only_be_aborted() {
    let mut game = Game::new(played(Rule::Caro, 15, ""), Terms::default()).unwrap();
    assert_eq!(game.act(One, stone("h8"), second(0)), Err(Refusal::NotStarted));
    game.act(Two, Action::Abort, second(0)).unwrap();
    game.begin(second(1));
    assert_eq!(game.phase(), Phase::Aborted);
}

#[test]
fn a_refused_action_changes_nothing() {
    let mut game = untimed("h8 h9");
    let before = game.clone();
    for (seat, action, refusal) in [
        (Two, stone("a1"), Refusal::NotYourTurn),
        (One, stone("h9"), IllegalMove::Occupied(point("h9"), Color::White).into()),
        (One, Action::Undo(3), Refusal::NothingToUndo { available: 2 }),
        (One, Action::Offer(OfferKind::Undo(0)), Refusal::NothingToUndo { available: 2 }),
        (One, Action::Decline, Refusal::NoOffer),
        (One, Action::Abort, Refusal::TooLateToAbort),
        (One, Action::Play(Play::Choice(Choice::TwoMore)), Refusal::NoChoiceDue),
    ] {
        assert_eq!(game.act(seat, action, second(1)), Err(refusal));
        assert_eq!(game, before);
    }
}

#[test]
fn a_result_is_final() {
    let mut game = untimed("h8 a1 i8 a2 j8 a3 k8 a4 l8");
    assert_eq!(game.outcome().map(|end| (end.winner, end.reason)), Some((Some(One), Reason::Five)));
    for action in [stone("a5"), Action::Undo(1), Action::Resign, Action::Abort, DRAW] {
        assert_eq!(game.act(Two, action, second(1)), Err(Refusal::Over));
    }
}

#[test]
fn undo_stops_at_the_start_position() {
    let mut game = Game::new(played(Rule::Freestyle, 15, "h8"), Terms::default()).unwrap();
    game.begin(second(0));
    game.act(Two, stone("h9"), second(0)).unwrap();
    assert_eq!(game.given_moves(), [point("h8")]);
    assert_eq!(
        game.act(Two, Action::Undo(2), second(0)),
        Err(Refusal::NothingToUndo { available: 1 })
    );
}

#[test]
fn only_the_other_seat_accepts_an_offer_and_only_the_same_offer() {
    let mut game = untimed("h8 h9");
    game.act(One, DRAW, second(0)).unwrap();
    game.act(One, DRAW, second(0)).unwrap();
    let undo = Action::Offer(OfferKind::Undo(1));
    assert_eq!(game.act(Two, undo, second(0)), Err(Refusal::OfferMismatch(OfferKind::Draw)));
    game.act(Two, DRAW, second(0)).unwrap();
    assert_eq!(game.outcome().map(|end| (end.winner, end.reason)), Some((None, Reason::Agreement)));
}

#[test]
fn a_move_clears_the_offer() {
    let mut game = untimed("h8 h9");
    game.act(Two, DRAW, second(0)).unwrap();
    game.act(One, stone("a1"), second(0)).unwrap();
    assert_eq!(game.offer(), None);
}

#[test]
fn a_game_is_restored_from_its_steps_and_phase() {
    let terms = Terms { opening: Opening::Swap2, time_control: None };
    let mut saved = game(terms, "h8 h9 j10");
    saved.act(Two, Action::Play(Play::Choice(Choice::Take(Color::Black))), second(3)).unwrap();
    saved.act(One, DRAW, second(4)).unwrap();
    let restored = game(terms, "").restore(saved.steps().to_vec(), saved.phase());
    assert_eq!(restored, Ok(saved));
}
