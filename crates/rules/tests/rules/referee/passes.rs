use super::*;

const FIVE: &str = "h8, h9, j10, black, i9, propose g9 i10, select g9";

fn after_six(plays: &str) -> Game {
    opened(Opening::Rif, &format!("{FIVE}, a1,{plays}"))
}

#[test]
fn a_pass_needs_renju_six_stones_and_the_turn() {
    assert_eq!(refusal(&opened(Opening::Rif, FIVE), "pass"), IllegalPass::TooEarly.into());
    let freestyle = opened(Opening::Free, "h8, h9, j10, i9, g9, a1");
    assert_eq!(refusal(&freestyle, "pass"), IllegalPass::NotRenju.into());
    assert_eq!(after_six("").act(One, play("pass"), second(0)), Err(Refusal::NotYourTurn));
}

#[test]
fn two_passes_in_a_row_draw_by_agreement() {
    assert_eq!(after_six("pass, a2, pass").outcome(), None);
    let outcome = after_six("pass, pass").outcome().unwrap();
    assert_eq!((outcome.winner, outcome.reason), (None, Reason::Agreement));
}

#[test]
fn a_five_after_passes_wins_for_its_colour() {
    let game = after_six("pass, a2, pass, a3, pass, a4, pass, a5");
    assert_eq!(game.outcome().unwrap().winner, Some(game.seat_of(White)));
}

#[test]
fn an_undo_counts_a_pass_as_a_ply() {
    for (plies, kept) in [(1, "pass, a2"), (2, "pass"), (3, "")] {
        let mut game = after_six("pass, a2, pass");
        game.act(One, Action::Offer(OfferKind::Undo(plies)), second(0)).unwrap();
        game.act(Two, Action::Offer(OfferKind::Undo(plies)), second(0)).unwrap();
        assert_eq!(game, after_six(kept));
    }
}

#[test]
fn a_pass_that_came_with_the_start_position_stays() {
    let mut position = played(Rule::Renju, 15, "h8 h9 j10 i9 g9 a1");
    position.pass().unwrap();
    let mut game = game_from(position.clone(), Terms::default(), "a2, pass");
    assert_eq!((game.given_moves(), game.given_passes()), (position.moves(), position.passes()));
    game.act(One, Action::Undo(2), second(0)).unwrap();
    assert_eq!(game.position(), &position);
}
