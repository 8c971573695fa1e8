//! Who may act for which seat.

use gomoku_rules::{Color, Refusal, Seat};

use super::{App, Error, Result};
use crate::model::{Game, Holder, Name, Token};

/// Whoever sent a request.
#[derive(Debug, Clone)]
pub struct Caller {
    /// The owner of the token, if there was one.
    pub player: Option<Name>,
    /// Whether the server lets anyone hold a seat on trust.
    guests: bool,
}

impl App {
    pub async fn caller(&self, token: Option<&Token>) -> Result<Caller> {
        let player = match token {
            Some(token) => {
                Some(self.store.token_owner(&token.digest()).await?.ok_or(Error::InvalidToken)?)
            }
            None => None,
        };
        Ok(Caller { player, guests: self.policy.guests })
    }
}

impl Caller {
    pub fn is(&self, name: &Name) -> bool {
        self.player.as_ref() == Some(name)
    }

    /// The seat that the token's owner holds or is invited to.
    pub fn own_seat(&self, game: &Game) -> Option<Seat> {
        Seat::ALL
            .into_iter()
            .find(|&seat| game.holder(seat).name().is_some_and(|name| self.is(name)))
    }

    /// For what anyone may do, unless the server wants a token of everyone.
    pub const fn ensure_welcome(&self) -> Result<()> {
        if self.guests || self.player.is_some() { Ok(()) } else { Err(Error::GuestsDisabled) }
    }

    pub fn ensure_may_act_for(&self, holder: &Holder) -> Result<()> {
        match holder {
            Holder::Guest(_) | Holder::Nameless | Holder::Labelled(_) if self.guests => Ok(()),
            Holder::Guest(_) | Holder::Nameless | Holder::Labelled(_) => Err(Error::GuestsDisabled),
            Holder::Registered(name) | Holder::Invited(name) => match &self.player {
                Some(player) if player == name => Ok(()),
                Some(player) => Err(Error::NotYourSeat(format!(
                    "the token is {player}'s, and only {name} acts for {name}"
                ))),
                None => Err(Error::TokenRequired(format!(
                    "only the registered player {name} acts for {name}"
                ))),
            },
            Holder::Ai(_) => {
                Err(Error::NotYourSeat("that seat is the AI's; give the other colour".into()))
            }
            Holder::Open => {
                Err(Error::NotYourSeat("that seat is open; join the game first".into()))
            }
        }
    }

    /// `seat`, if the caller may act for it.
    pub fn claim(&self, game: &Game, seat: Seat) -> Result<Seat> {
        self.ensure_may_act_for(game.holder(seat)).map(|()| seat)
    }

    /// The seat whose turn it is. `color` is the stone that the caller means to play.
    pub fn claim_turn(&self, game: &Game, color: Option<Color>) -> Result<Seat> {
        let (seat, own) = (game.play.seat_to_act(), self.own_seat(game));
        let claimed = self.claim(game, seat);
        // A token's owner moves for their guest only on purpose, and not by a double click.
        let by_accident = color.is_none() || claimed.is_err();
        let other_color = color.is_some_and(|color| color != game.play.position().turn());
        if other_color || own == Some(!seat) && by_accident {
            return Err(Refusal::NotYourTurn.into());
        }
        claimed
    }

    /// The seat that a request is plainly about: that of `color`, the token's, or the only person's.
    pub fn evident_seat(&self, game: &Game, color: Option<Color>) -> Option<Seat> {
        let given = color.map(|color| game.play.seat_of(color));
        given.or_else(|| self.own_seat(game)).or_else(|| game.ai().map(|(seat, _)| !seat))
    }

    /// The evident seat; failing that `likely`, or else the other if only that is the caller's to use.
    pub fn claim_any(&self, game: &Game, color: Option<Color>, likely: Seat) -> Result<Seat> {
        match self.evident_seat(game, color) {
            Some(seat) => self.claim(game, seat),
            None if game.holders.iter().all(|holder| *holder == Holder::Open) => {
                self.ensure_welcome().map(|()| likely)
            }
            None if *game.holder(likely) == Holder::Open => self.claim(game, !likely),
            None => self
                .claim(game, likely)
                .or_else(|refusal| self.claim(game, !likely).or(Err(refusal))),
        }
    }
}
