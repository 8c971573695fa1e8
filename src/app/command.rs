//! The commands that a seat gives in a game.

use std::sync::Arc;

use gomoku_rules::{Action, Choice, Color, Offer, OfferKind, Play, Point, Refusal, Seat};

use super::{App, Caller, Error, Request, Result, commit::revise};
use crate::{
    model::{Answer, Effect, Game, GameId, Holder, now},
    store::Change,
};

/// A colour, where given, says which seat is meant.
#[derive(Debug, Clone)]
pub enum Command {
    Move(Target, Option<Color>),
    Choose(Choice),
    Undo { plies: Option<usize>, color: Option<Color> },
    Draw(Option<Color>),
    Decline,
    Resign(Option<Color>),
    Abort,
}

/// Where a move is aimed.
#[derive(Debug, Clone)]
pub enum Target {
    Point(Point),
    /// Words for a place on no board. Its refusal waits for the game, to give that game's range.
    Nowhere(String),
}

impl App {
    pub async fn command(
        &self,
        id: GameId,
        request: &Request,
        command: &Command,
    ) -> Result<Answer> {
        let mut first_seat = None;
        self.transact(request, async || {
            if first_seat.is_some() && command.depends_on_the_position() {
                return Err(Error::LostRace);
            }
            let game = self.game_for(id, request.version).await?;
            // A second attempt is for the same seat, even if the turn has passed meanwhile.
            let seat = match first_seat {
                Some(seat) => seat,
                None => *first_seat.insert(command.seat(&game, &request.caller)?),
            };
            self.carry_out(&game, seat, command.action(&game, seat, &request.caller)?).await
        })
        .await
    }

    async fn carry_out(
        &self,
        game: &Arc<Game>,
        seat: Seat,
        action: Action,
    ) -> Result<(Change, Answer)> {
        let mut draft = Game::clone(game);
        draft.play.act(seat, action, now())?;
        let mut effect = Effect::Done;
        if matches!(action, Action::Offer(_)) && draft.play.offer().is_some() {
            effect = if game.ai().is_some() {
                self.ai.answer_draw(&mut draft).await?
            } else {
                Effect::Offered
            };
        }
        let ai_moved = self.ai.take_turns(&mut draft).await?;
        let (change, game) = revise(game, draft);
        Ok((change, Answer { ai_moved, ..Answer::new(game, effect) }))
    }
}

impl Command {
    /// Whether it would mean something else in a game that has moved on.
    const fn depends_on_the_position(&self) -> bool {
        matches!(self, Self::Move(..) | Self::Choose(_) | Self::Undo { .. })
    }

    /// The seat that the command is given for, which the caller may act for.
    fn seat(&self, game: &Game, caller: &Caller) -> Result<Seat> {
        if !matches!(self, Self::Abort) {
            game.play.ensure_playing()?;
        }
        let to_act = game.play.seat_to_act();
        let to_answer = game.play.offer().map_or(to_act, |offer| !offer.by);
        let nobody_to_ask = |holder: &Holder| matches!(holder, Holder::Open | Holder::Ai(_));
        match *self {
            Self::Move(_, color) => caller.claim_turn(game, color),
            Self::Choose(_) if game.play.swap2().is_none() => Err(Refusal::NoChoiceDue.into()),
            // A choice cannot be a slip of the kind that naming the colour guards against.
            Self::Choose(_) => caller.claim_turn(game, Some(game.play.position().turn())),
            Self::Resign(color) => {
                caller.claim(game, caller.evident_seat(game, color).unwrap_or(to_act))
            }
            Self::Undo { color, .. } | Self::Draw(color) => {
                caller.claim_any(game, color, to_answer)
            }
            Self::Abort if game.holders.iter().all(nobody_to_ask) => {
                caller.ensure_welcome().map(|()| to_act)
            }
            Self::Abort | Self::Decline => caller.claim_any(game, None, to_answer),
        }
    }

    fn action(&self, game: &Game, seat: Seat, caller: &Caller) -> Result<Action> {
        Ok(match self {
            Self::Move(Target::Point(point), _) => Action::Play(Play::Stone(*point)),
            Self::Move(Target::Nowhere(what), _) => {
                return Err(Error::OffBoard {
                    what: what.clone(),
                    size: game.play.position().size(),
                });
            }
            Self::Choose(choice) => Action::Play(Play::Choice(*choice)),
            Self::Undo { plies, color } => {
                undo(game, seat, *plies, caller.evident_seat(game, *color).is_some())?
            }
            Self::Draw(_) => Action::Offer(OfferKind::Draw),
            Self::Decline => Action::Decline,
            Self::Resign(_) => Action::Resign,
            Self::Abort => Action::Abort,
        })
    }
}

/// How far an undo goes, and whether it needs consent. With `own_move`, it goes back to before the
/// last move of `seat` unless told otherwise.
fn undo(game: &Game, seat: Seat, plies: Option<usize>, own_move: bool) -> Result<Action> {
    if game.rated {
        return Err(Error::RatedGame("allows no undo"));
    }
    if let Some(due) = game.play.swap2() {
        return Err(Refusal::OpeningUnderway(due).into());
    }
    if let Some(Offer { by, kind: OfferKind::Undo(offered) }) = game.play.offer()
        && by != seat
    {
        // Consent to a long undo must name its length, or the offer could be swapped under it.
        return Ok(Action::Offer(OfferKind::Undo(plies.unwrap_or(offered.min(2)))));
    }
    let steps = game.play.undoable();
    let to_own_move = steps.iter().rev().position(|step| step.seat == seat).map(|later| later + 1);
    let plies = match plies {
        // The AI's opening move is not the person's to take back.
        _ if game.ai().is_some() && to_own_move.is_none() => None,
        Some(plies) => Some(plies),
        None if own_move => to_own_move,
        None => Some(steps.len().min(2)),
    };
    let plies = plies.ok_or(Refusal::NothingToUndo { available: 0 })?;
    Ok(if game.holder(!seat).is_registered() {
        Action::Offer(OfferKind::Undo(plies))
    } else {
        Action::Undo(plies)
    })
}
