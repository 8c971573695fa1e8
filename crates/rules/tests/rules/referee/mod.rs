//! The referee's game, with every opening.

mod clocks;
mod deadlines;
mod openings;
mod passes;
mod properties;
mod proposals;

use std::time::Duration;

use gomoku_rules::{
    Color::{Black, White},
    Deadlines, IllegalMove, IllegalPass, OfferKind, Outcome, Phase, Position, Reason, Rule,
    Seat::{self, One, Two},
    Size, StartError, TimeControl,
    referee::*,
};

use super::{played, point, second};

fn play(text: &str) -> Action {
    Action::Play(text.parse().unwrap())
}

/// A game that began at second 0, with `plays` made at once by whichever seat was to act.
fn game_from(position: Position, terms: Terms, plays: &str) -> Game {
    let mut game = Game::new(position, terms).unwrap();
    game.begin(second(0));
    for text in plays.split_terminator(',') {
        game.act(game.seat_to_act(), play(text.trim()), second(0)).unwrap();
    }
    game
}

/// The same on size 15, under a rule that suits the opening.
fn game(terms: Terms, plays: &str) -> Game {
    let rule = if terms.opening.is_for_renju() { Rule::Renju } else { Rule::Freestyle };
    game_from(played(rule, 15, ""), terms, plays)
}

fn opened(opening: Opening, plays: &str) -> Game {
    game(Terms::new(opening, None), plays)
}

/// Why the seat to act may not make this play. The game must be left as it was.
fn refusal(game: &Game, text: &str) -> Refusal {
    let mut tried = game.clone();
    let refusal = tried.act(game.seat_to_act(), play(text), second(0)).unwrap_err();
    assert_eq!(&tried, game);
    refusal
}
