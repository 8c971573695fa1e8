//! The commands that a seat gives in a game.

use std::sync::Arc;

use gomoku_rules::{
    Color, Offer, OfferKind, Point, Seat,
    referee::{Action, Play, Refusal},
};

use super::{
    Answer, Effect, Error, Game, GameId, Games, Request, Result, Snapshot,
    authority::{Intent, acting_seat, evident_seat},
    store::Change,
};
use crate::players::Caller;

/// A colour, where given, says which seat is meant.
#[derive(Debug, Clone)]
pub enum Command {
    /// `ply` is how many moves its sender saw, if they said.
    Move {
        target: Target,
        color: Option<Color>,
        ply: Option<usize>,
    },
    /// Any step of an opening but a stone.
    Choose(Play),
    Undo {
        plies: Option<usize>,
        color: Option<Color>,
    },
    Draw(Option<Color>),
    Decline,
    Resign(Option<Color>),
    Abort,
}

/// Where a move is aimed.
#[derive(Debug, Clone)]
pub enum Target {
    Point(Point),
    Pass,
    /// Words for a place on no board. Its refusal waits for the game, to give that game's range.
    Nowhere(String),
}

impl Games {
    pub(super) async fn command(
        &self,
        id: GameId,
        request: &Request,
        command: &Command,
    ) -> Result<Answer> {
        let mut first_attempt: Option<(Seat, Arc<Snapshot>)> = None;
        let decide = async || {
            let game = self.game_for(id, request.version).await?;
            command.check_ply(&game)?;
            let seat = match &first_attempt {
                Some((_, seen)) if !command.means_the_same(seen, &game) => {
                    return Err(Error::LostRace);
                }
                // A second attempt is for the same seat, even if the turn has passed meanwhile.
                Some((seat, _)) => *seat,
                None => acting_seat(command.intent(), &game, &request.caller)?,
            };
            first_attempt.get_or_insert_with(|| (seat, Arc::clone(&game)));
            self.carry_out(request, &game, seat, command.action(&game, seat, &request.caller)?)
                .await
        };
        let answer = self.transact(request, decide).await?;
        if answer.effect != Effect::ReplyPending {
            return Ok(answer);
        }
        self.replies.wake(&answer.game);
        Ok(if request.respond_async { answer } else { self.await_reply(answer).await })
    }

    async fn carry_out(
        &self,
        request: &Request,
        game: &Arc<Snapshot>,
        seat: Seat,
        action: Action,
    ) -> Result<(Change, Answer)> {
        let mut draft = Game::clone(game);
        draft.act(seat, action, self.clock.now())?;
        let mut ai_moved = false;
        let effect = match action {
            Action::Offer(_) if draft.play.offer().is_some() => {
                self.ai.answer_draw(request.client, &mut draft).await?
            }
            _ if draft.ai_to_act().is_none() => Effect::Done,
            Action::Play(_) if request.respond_async => Effect::ReplyPending,
            _ => match self.reply_in_time(request.client, game, &mut draft).await? {
                Some(moved) => {
                    ai_moved = moved;
                    Effect::Done
                }
                None => Effect::ReplyPending,
            },
        };
        let (mut change, game) = self.revise(game, draft);
        if effect == Effect::ReplyPending {
            change.job = Some(self.replies.job(request.client, &game));
        }
        Ok((change, Answer { ai_moved, ..Answer::new(game, effect) }))
    }
}

impl Command {
    fn check_ply(&self, game: &Game) -> Result<()> {
        let current = game.play.position().moves().len();
        match *self {
            Self::Move { ply: Some(given), .. } if given != current => {
                Err(Error::StalePly { given, current })
            }
            _ => Ok(()),
        }
    }

    /// Whether it means in the `newer` game what it did in the one that its sender has `seen`.
    fn means_the_same(&self, seen: &Game, newer: &Game) -> bool {
        match self {
            // An offer changes nothing about a move.
            Self::Move { .. } | Self::Choose(_) => seen.play.steps() == newer.play.steps(),
            // It may be about to accept one.
            Self::Undo { .. } => false,
            Self::Draw(_) | Self::Decline | Self::Resign(_) | Self::Abort => true,
        }
    }

    const fn intent(&self) -> Intent {
        match *self {
            Self::Move { color, .. } => Intent::Move(color),
            Self::Choose(_) => Intent::Choose,
            Self::Undo { color, .. } | Self::Draw(color) => Intent::Negotiate(color),
            Self::Decline => Intent::Negotiate(None),
            Self::Resign(color) => Intent::Resign(color),
            Self::Abort => Intent::Abort,
        }
    }

    fn action(&self, game: &Game, seat: Seat, caller: &Caller) -> Result<Action> {
        Ok(match self {
            Self::Move { target: Target::Point(point), .. } => Action::Play(Play::Stone(*point)),
            Self::Move { target: Target::Nowhere(what), .. } => {
                return Err(Error::OffBoard {
                    what: what.clone(),
                    size: game.play.position().size(),
                });
            }
            Self::Move { target: Target::Pass, .. } => Action::Play(Play::Pass),
            Self::Choose(play) => Action::Play(*play),
            Self::Undo { plies, color } => {
                undo(game, seat, *plies, evident_seat(game, caller, *color).is_some())?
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
    if game.tournament.is_some() {
        return Err(Error::TournamentGame("allows no undo"));
    }
    if game.rated {
        return Err(Error::RatedGame("allows no undo"));
    }
    if let Some(due) = game.play.opening_step() {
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
