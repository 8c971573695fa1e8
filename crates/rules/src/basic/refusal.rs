use super::Swap2;
use crate::{IllegalMove, OfferKind, referee};

/// Why a [`Game`](super::Game) refuses an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    /// The game is waiting for a player.
    #[error("the game has not started; it is waiting for a player to join")]
    NotStarted,
    /// The game is over or aborted.
    #[error("the game is over; start a new one or ask for a rematch")]
    Over,
    /// The other seat is to act.
    #[error("it is the other side's turn")]
    NotYourTurn,
    /// The stone may not be played.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The swap2 opening calls for something else.
    #[error("the swap2 opening is not over: {0}")]
    OpeningUnderway(Swap2),
    /// No swap2 choice is due.
    #[error("there is no swap2 choice to make; the colours are settled")]
    NoChoiceDue,
    /// Fewer moves can be taken back than were asked for.
    #[error("too few moves to take back: {available} can be undone")]
    NothingToUndo {
        /// How many moves can be taken back.
        available: usize,
    },
    /// Both sides have moved.
    #[error("both sides have moved, so it is too late to abort; resign or offer a draw")]
    TooLateToAbort,
    /// There is no offer to decline.
    #[error("there is no open offer")]
    NoOffer,
    /// The other side has offered something else.
    #[error(
        "the other side has offered {0}; ask for exactly that to accept it, or decline it first"
    )]
    OfferMismatch(OfferKind),
}

impl Refusal {
    pub(super) const fn of(refusal: referee::Refusal) -> Self {
        match refusal {
            referee::Refusal::NotStarted => Self::NotStarted,
            referee::Refusal::Over => Self::Over,
            referee::Refusal::NotYourTurn => Self::NotYourTurn,
            referee::Refusal::Illegal(illegal) => Self::Illegal(illegal),
            referee::Refusal::OpeningUnderway(step) => Self::OpeningUnderway(Swap2::of(step)),
            referee::Refusal::NoChoiceDue => Self::NoChoiceDue,
            referee::Refusal::NothingToUndo { available } => Self::NothingToUndo { available },
            referee::Refusal::TooLateToAbort => Self::TooLateToAbort,
            referee::Refusal::NoOffer => Self::NoOffer,
            referee::Refusal::OfferMismatch(kind) => Self::OfferMismatch(kind),
            _ => panic!("the other refusals are of passes, zones and proposals"),
        }
    }
}
