//! Who may act for which seat.

#[cfg(test)]
mod tests;

use gomoku_rules::{Color, Seat, referee::Refusal};

use super::{Game, Holder, Result};
use crate::players::{self, Caller};

/// What a caller wants to do, as far as it bears on whose seat they use. A colour is one that they named.
#[derive(Debug, Clone, Copy)]
pub enum Intent {
    Move(Option<Color>),
    Choose,
    Resign(Option<Color>),
    /// To undo, or to make, accept or decline an offer.
    Negotiate(Option<Color>),
    Abort,
    Rematch,
}

/// The seat that the caller acts for.
pub fn acting_seat(intent: Intent, game: &Game, caller: &Caller) -> Result<Seat> {
    if !matches!(intent, Intent::Abort | Intent::Rematch) {
        game.play.ensure_playing()?;
    }
    if let Some(keeper) = game.keeper() {
        caller.ensure_is(keeper)?;
    }
    let to_act = game.play.seat_to_act();
    let to_answer = game.play.offer().map_or(to_act, |offer| !offer.by);
    let is_waiting_for_turn = evident_seat(game, caller, None) == Some(!to_act);
    let claim = |seat| ensure_may_act_for(caller, game.holder(seat)).map(|()| seat);
    // Where either seat will do: the evident one, or else the likelier of those that are the caller's to use.
    let claim_either = |color, likelier: Seat| match evident_seat(game, caller, color) {
        Some(seat) => claim(seat),
        None if *game.holder(likelier) == Holder::Open => claim(!likelier),
        None => claim(likelier).or_else(|refusal| claim(!likelier).or(Err(refusal))),
    };
    let claim_unheld = || Ok(caller.ensure_admitted().map(|()| to_act)?);

    match intent {
        Intent::Move(Some(color)) if color != game.play.position().turn() => {
            Err(Refusal::NotYourTurn.into())
        }
        Intent::Choose if game.play.opening_step().is_none() => Err(Refusal::NoChoiceDue.into()),
        // A token's owner moves for their guest only by naming the colour, and not by a double click.
        Intent::Move(None) if is_waiting_for_turn => Err(Refusal::NotYourTurn.into()),
        Intent::Move(_) | Intent::Choose if is_waiting_for_turn => {
            claim(to_act).or(Err(Refusal::NotYourTurn.into()))
        }
        Intent::Move(_) | Intent::Choose => claim(to_act),

        Intent::Resign(color) => claim(evident_seat(game, caller, color).unwrap_or(to_act)),
        Intent::Negotiate(color) => claim_either(color, to_answer),

        // A game that no person is in is anyone's to call off.
        Intent::Abort
            if game.holders.iter().all(|holder| matches!(holder, Holder::Open | Holder::Ai(_))) =>
        {
            claim_unheld()
        }
        Intent::Abort => claim_either(None, to_answer),
        Intent::Rematch if game.holders == [Holder::Open, Holder::Open] => claim_unheld(),
        Intent::Rematch => claim_either(None, Seat::One),
    }
}

/// The seat that a request is plainly about: that of `color`, the token's, or the only person's.
pub fn evident_seat(game: &Game, caller: &Caller, color: Option<Color>) -> Option<Seat> {
    let named = color.map(|color| game.play.seat_of(color));
    let facing_the_ai = game.ai().map(|(seat, _)| !seat);
    named.or(own_seat(game, caller)).or(facing_the_ai)
}

/// The seat that the token's owner holds or is invited to.
pub fn own_seat(game: &Game, caller: &Caller) -> Option<Seat> {
    game.seat_of(caller.id()?)
}

pub fn ensure_may_act_for(caller: &Caller, holder: &Holder) -> Result<()> {
    let refuse = |detail: &str| Err(players::Error::NotYourSeat(detail.to_owned()));
    Ok(match holder {
        Holder::Guest(_) | Holder::Nameless | Holder::Labelled(_) => caller.ensure_guests_allowed(),
        Holder::Registered(player) | Holder::Invited(player) => caller.ensure_is(player),
        Holder::Erased(_) => refuse("that seat's player has deleted their account"),
        Holder::Ai(_) => refuse("that seat is the AI's; give the other colour"),
        Holder::Open => refuse("that seat is open; join the game first"),
    }?)
}
