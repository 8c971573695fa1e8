#![allow(clippy::unwrap_used)]

use Color::{Black, White};
use Intent::{Abort, Choose, Move, Negotiate, Rematch, Resign};
use gomoku_engine::Level;
use gomoku_rules::{
    OfferKind, Position, Rule, Size, Timestamp,
    referee::{self, Action, Terms},
};

use super::*;
use crate::{
    http::ApiError,
    players::{Identity, PlayerId},
};

fn player(name: &str) -> Identity {
    Identity { id: PlayerId(name.as_bytes()[0].into()), ..Identity::new(name.parse().unwrap()) }
}

/// Black, in seat 1, is to move. A lower-case word is a kind of seat, and any other a registered player.
fn game(seats: [&str; 2]) -> Game {
    let holders = seats.map(|seat| match seat {
        "guest" => Holder::Nameless,
        "ai" => Holder::Ai(Level::MIN.into()),
        "erased" => Holder::Erased(PlayerId(1)),
        "open" => Holder::Open,
        name => Holder::Registered(player(name)),
    });
    let position = Position::new(Rule::Freestyle, Size::default());
    let play = referee::Game::new(position, Terms::default()).unwrap();
    let mut game = Game::new(play, holders, Timestamp::default());
    if game.holders.iter().all(Holder::is_seated) {
        game.play.begin(Timestamp::default());
    }
    game
}

/// The seat's number or the refusal's code, for no token and for Ana's, Ben's and Cy's.
fn outcomes(intent: Intent, game: &Game, allow_guests: bool) -> String {
    let outcome = |name: Option<&str>| {
        let caller = Caller { player: name.map(player), suspended: false, allow_guests };
        match acting_seat(intent, game, &caller) {
            Ok(seat) => seat.number().to_string(),
            Err(error) => ApiError::from(error).code.name.to_owned(),
        }
    };
    [None, Some("Ana"), Some("Ben"), Some("Cy")].map(outcome).join(" ")
}

#[test]
fn each_caller_gets_a_seat_or_the_reason_why_not() {
    #[rustfmt::skip]
    let table = [
        (["Ana", "Ben"],     Move(None),             "token_required 1 not_your_turn not_your_seat"),
        (["Ana", "Ben"],     Move(Some(Black)),      "token_required 1 not_your_turn not_your_seat"),
        (["Ana", "Ben"],     Move(Some(White)),      "not_your_turn not_your_turn not_your_turn not_your_turn"),
        (["Ana", "Ben"],     Choose,                 "wrong_opening_step wrong_opening_step wrong_opening_step wrong_opening_step"),
        (["Ana", "Ben"],     Resign(None),           "token_required 1 2 not_your_seat"),
        (["Ana", "Ben"],     Resign(Some(White)),    "token_required not_your_seat 2 not_your_seat"),
        (["Ana", "Ben"],     Negotiate(None),        "token_required 1 2 not_your_seat"),
        (["Ana", "Ben"],     Abort,                  "token_required 1 2 not_your_seat"),
        (["Ana", "Ben"],     Rematch,                "token_required 1 2 not_your_seat"),
        (["guest", "Ben"],   Move(None),             "1 1 not_your_turn 1"),
        (["guest", "Ben"],   Move(Some(Black)),      "1 1 1 1"),
        (["guest", "Ben"],   Resign(None),           "1 1 2 1"),
        (["Ana", "guest"],   Resign(None),           "token_required 1 not_your_seat not_your_seat"),
        (["Ana", "guest"],   Negotiate(None),        "2 1 2 2"),
        (["Ana", "guest"],   Negotiate(Some(Black)), "token_required 1 not_your_seat not_your_seat"),
        (["guest", "guest"], Negotiate(Some(White)), "2 2 2 2"),
        (["ai", "Ben"],      Move(None),             "not_your_turn not_your_turn not_your_turn not_your_turn"),
        (["ai", "Ben"],      Resign(None),           "token_required not_your_seat 2 not_your_seat"),
        (["ai", "guest"],    Resign(Some(Black)),    "not_your_seat not_your_seat not_your_seat not_your_seat"),
        (["open", "Ben"],    Move(None),             "game_not_started game_not_started game_not_started game_not_started"),
        (["open", "Ben"],    Abort,                  "token_required not_your_seat 2 not_your_seat"),
        (["erased", "Ben"],  Rematch,                "not_your_seat not_your_seat 2 not_your_seat"),
        (["open", "ai"],     Abort,                  "1 1 1 1"),
        (["open", "open"],   Rematch,                "1 1 1 1"),
    ];
    for (seats, intent, expected) in table {
        assert_eq!(outcomes(intent, &game(seats), true), expected, "{intent:?} in {seats:?}");
    }
}

#[test]
fn with_no_guests_a_seat_on_trust_is_nobodys() {
    assert_eq!(
        outcomes(Negotiate(None), &game(["guest", "Ben"]), false),
        "guests_disabled guests_disabled 2 guests_disabled"
    );
    assert_eq!(outcomes(Abort, &game(["open", "ai"]), false), "guests_disabled 1 1 1");
}

#[test]
fn between_guests_an_offer_is_answered_by_the_other_seat() {
    let mut game = game(["guest", "guest"]);
    game.play.act(Seat::One, Action::Offer(OfferKind::Draw), Timestamp::default()).unwrap();
    assert_eq!(outcomes(Negotiate(None), &game, true), "2 2 2 2");
}
