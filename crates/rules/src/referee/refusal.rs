use super::{OfferKind, OpeningStep, Proposal, Zone};
use crate::{IllegalMove, IllegalPass, Point};

/// Why a [`Game`](super::Game) refuses an action.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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
    /// The side to move may not pass.
    #[error(transparent)]
    IllegalPass(#[from] IllegalPass),
    /// The opening calls for something else.
    #[error("the opening is not over: {0}")]
    OpeningUnderway(OpeningStep),
    /// The play belongs to an opening, and none is under way.
    #[error("there is no choice to make; the colours are settled")]
    NoChoiceDue,
    /// The opening does not allow a stone there.
    #[error("{point} is outside this stone's zone; place it {zone}, {centre}")]
    OutsideZone {
        /// Where it was aimed.
        point: Point,
        /// Where it may go.
        zone: Zone,
        /// The board's centre.
        centre: Point,
    },
    /// The opening does not allow that number to be declared.
    #[error("declare a count from {min} to {max}")]
    CountOutOfRange {
        /// The least allowed.
        min: usize,
        /// The greatest.
        max: usize,
    },
    /// A proposal is longer than any opening allows.
    #[error("a proposal has at most {} points", Proposal::MAX)]
    TooManyPoints,
    /// A proposal has too many points or too few.
    #[error("the number of points to propose is {count}, not {given}")]
    WrongPointCount {
        /// How many it has.
        given: usize,
        /// How many are called for.
        count: usize,
    },
    /// A proposal has a point twice.
    #[error("{0} is proposed twice; name different points")]
    RepeatedPoint(Point),
    /// Two points of a proposal make the same shape.
    #[error("{0} and {1} are symmetric, as they make the same shape; propose only one of them")]
    SymmetricPoints(Point, Point),
    /// The selected point is not in the proposal.
    #[error("{0} was not proposed; select one of {1}")]
    NotProposed(Point, Proposal),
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
