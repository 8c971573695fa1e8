use super::{Seat, Timestamp};
use crate::Position;

/// Where a game stands between its creation and its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    /// A player has yet to sit down.
    Waiting,
    /// The game is on.
    Playing {
        /// When the present turn began.
        since: Timestamp,
        /// What one side has proposed and the other has not answered.
        offer: Option<Offer>,
    },
    /// The game has a result, for good.
    Over(Outcome),
    /// The game ended before it began, with no result.
    Aborted,
}

/// The result of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    /// Who won; nobody, in a draw.
    pub winner: Option<Seat>,
    /// What ended the game.
    pub reason: Reason,
    /// How long the turn that the end cut short had lasted.
    pub last_turn: std::time::Duration,
}

/// What ended a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// A winning line.
    Five,
    /// The side to move had no legal point.
    NoMoves,
    /// A player gave up.
    Resignation,
    /// The players agreed to a draw, or passed in a row.
    Agreement,
    /// A player ran out of time.
    Timeout,
    /// A record of the game says so, and the board does not show why.
    Recorded,
}

impl Reason {
    /// Why `position`, which is drawn, is so.
    pub(super) fn of_draw(position: &Position) -> Self {
        if position.is_drawn_by_passes() { Self::Agreement } else { Self::NoMoves }
    }
}

/// A proposal that awaits the other side's answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Offer {
    /// Who made it.
    pub by: Seat,
    /// What it proposes.
    pub kind: OfferKind,
}

/// What an [`Offer`] proposes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OfferKind {
    /// To end the game in a draw.
    Draw,
    /// To take back this many moves.
    Undo(usize),
}

impl std::fmt::Display for OfferKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Draw => write!(f, "a draw"),
            Self::Undo(1) => write!(f, "an undo of 1 ply"),
            Self::Undo(plies) => write!(f, "an undo of {plies} plies"),
        }
    }
}
