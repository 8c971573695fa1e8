//! What a seat does.

use std::time::Duration;

use super::Choice;
use crate::{OfferKind, Point, Seat, Timestamp, referee};

/// What a seat can do to a [`Game`](super::Game).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Takes the turn. This clears any offer.
    Play(Play),
    /// Takes back this many moves without asking.
    Undo(usize),
    /// Makes an offer, or accepts the same offer from the other seat.
    Offer(OfferKind),
    /// Declines or withdraws the open offer.
    Decline,
    /// Gives up.
    Resign,
    /// Calls off a game in which a seat has yet to act.
    Abort,
}

/// What a seat does with its turn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Play {
    /// Places the next stone.
    Stone(Point),
    /// Answers a swap2 position.
    Choice(Choice),
}

/// A [`Play`] that was made and not undone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Step {
    /// Who made it.
    pub seat: Seat,
    /// What it was.
    pub play: Play,
    /// When it was made.
    pub at: Timestamp,
    /// How long the turn lasted.
    pub took: Duration,
}

impl From<Action> for referee::Action {
    fn from(action: Action) -> Self {
        match action {
            Action::Play(play) => Self::Play(play.into()),
            Action::Undo(plies) => Self::Undo(plies),
            Action::Offer(kind) => Self::Offer(kind),
            Action::Decline => Self::Decline,
            Action::Resign => Self::Resign,
            Action::Abort => Self::Abort,
        }
    }
}

impl From<Play> for referee::Play {
    fn from(play: Play) -> Self {
        match play {
            Play::Stone(point) => Self::Stone(point),
            Play::Choice(Choice::Take(color)) => Self::Choice(referee::Choice::Take(color)),
            Play::Choice(Choice::TwoMore) => Self::Choice(referee::Choice::TwoMore),
        }
    }
}

impl From<Step> for referee::Step {
    fn from(step: Step) -> Self {
        Self::new(step.seat, step.play.into(), step.at, step.took)
    }
}
