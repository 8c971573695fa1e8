//! A game with free and swap2 openings only, whose enums can be matched in full.
//!
//! It has no rules of its own: each call goes to a [`referee::Game`].

mod play;
mod refusal;
mod swap2;

pub use play::{Action, Play, Step};
pub use refusal::Refusal;
pub use swap2::{Choice, Opening, Swap2};

use crate::{
    Clocks, Color, Offer, Outcome, Phase, Point, Position, Seat, StartError, TimeControl,
    Timestamp, referee,
};

/// What the players agree on besides the start position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Terms {
    /// How the colours are settled. Swap2 applies only from an empty board.
    pub opening: Opening,
    /// The clocks, in a timed game.
    pub time_control: Option<TimeControl>,
}

/// A game between two seats. Who holds them is the caller's concern, and so is the time.
///
/// For the other openings, passes and deadlines, use a [`referee::Game`], which this converts into.
///
/// ```
/// use gomoku_rules::*;
///
/// let now = Timestamp::from_millis(0);
/// let mut game = Game::new(Position::new(Rule::Renju, Size::default()), Terms::default())?;
/// game.begin(now);
/// game.act(Seat::One, Action::Play(Play::Stone("h8".parse()?)), now)?;
/// game.act(Seat::Two, Action::Resign, now)?;
/// assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Seat::One));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    inner: referee::Game,
    terms: Terms,
    /// The inner game's steps in this module's type, to lend out as a slice.
    steps: Vec<Step>,
}

impl Game {
    /// A game that waits to [`begin`](Self::begin) from `position`, whose moves cannot be undone.
    ///
    /// # Errors
    /// [`StartError::Decided`] if the position is.
    pub fn new(position: Position, terms: Terms) -> Result<Self, StartError> {
        let opening = match terms.opening {
            Opening::Swap2 if position.stone_count() == 0 => referee::Opening::Swap2,
            Opening::Swap2 | Opening::Free => referee::Opening::Free,
        };
        let inner_terms = referee::Terms::new(opening, terms.time_control);
        let inner = referee::Game::under_any_rule(position, inner_terms)?;
        Ok(Self { inner, terms, steps: Vec::new() })
    }

    /// A game that was played elsewhere and is over. The position's verdict outranks `winner`,
    /// which is nobody for a draw.
    #[must_use]
    pub fn concluded(position: Position, winner: Option<Color>) -> Self {
        let inner = referee::Game::concluded(position, winner);
        Self { inner, terms: Terms::default(), steps: Vec::new() }
    }

    /// Brings a new game to where a saved one stood, given its [`steps`](Self::steps) and
    /// [`phase`](Self::phase).
    ///
    /// # Errors
    /// If a step breaks the rules.
    pub fn restore(
        mut self,
        steps: impl IntoIterator<Item = Step>,
        phase: Phase,
    ) -> Result<Self, Refusal> {
        let steps = steps.into_iter().inspect(|&step| self.steps.push(step));
        self.inner = self.inner.restore(steps.map(Into::into), phase).map_err(Refusal::of)?;
        Ok(self)
    }

    /// Starts a waiting game. Any other game is left as it is.
    pub fn begin(&mut self, now: Timestamp) {
        self.inner.begin(now);
    }

    /// Checks that the game is on.
    ///
    /// # Errors
    /// [`Refusal::NotStarted`] or [`Refusal::Over`].
    pub const fn ensure_playing(&self) -> Result<(), Refusal> {
        match self.inner.ensure_playing() {
            Ok(()) => Ok(()),
            Err(refusal) => Err(Refusal::of(refusal)),
        }
    }

    /// Applies `action` as of `now`. Nothing is allowed once the flag has fallen, so a late five
    /// does not win; [`check_flag`](Self::check_flag) records that result.
    ///
    /// # Errors
    /// [`Refusal`] names the broken rule; the game is left as it was.
    pub fn act(&mut self, seat: Seat, action: Action, now: Timestamp) -> Result<(), Refusal> {
        self.inner.act(seat, action.into(), now).map_err(Refusal::of)?;
        match (action, self.inner.steps()) {
            (Action::Play(play), [.., last]) => {
                self.steps.push(Step { seat, play, at: last.at, took: last.took });
            }
            (_, kept) => self.steps.truncate(kept.len()),
        }
        Ok(())
    }

    /// The opening and time control.
    #[must_use]
    pub const fn terms(&self) -> Terms {
        self.terms
    }

    /// The board and its moves.
    #[must_use]
    pub const fn position(&self) -> &Position {
        self.inner.position()
    }

    /// The moves that came with the start position.
    #[must_use]
    pub fn given_moves(&self) -> &[Point] {
        self.inner.given_moves()
    }

    /// What the seats have played since the start position.
    #[must_use]
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where the game stands.
    #[must_use]
    pub const fn phase(&self) -> Phase {
        self.inner.phase()
    }

    /// The result, once there is one.
    #[must_use]
    pub const fn outcome(&self) -> Option<Outcome> {
        self.inner.outcome()
    }

    /// The open offer, if any.
    #[must_use]
    pub const fn offer(&self) -> Option<Offer> {
        self.inner.offer()
    }

    /// What the swap2 opening calls for, until the colours are settled.
    #[must_use]
    pub const fn swap2(&self) -> Option<Swap2> {
        match self.inner.opening_step() {
            Some(step) => Some(Swap2::of(step)),
            None => None,
        }
    }

    /// The seat that plays `color`, provisionally while [`swap2`](Self::swap2) is under way.
    #[must_use]
    pub fn seat_of(&self, color: Color) -> Seat {
        self.inner.seat_of(color)
    }

    /// The colour that `seat` plays, provisionally while [`swap2`](Self::swap2) is under way.
    #[must_use]
    pub fn color_of(&self, seat: Seat) -> Color {
        self.inner.color_of(seat)
    }

    /// Whose turn it is, or would be if the game were on.
    #[must_use]
    pub fn seat_to_act(&self) -> Seat {
        self.inner.seat_to_act()
    }

    /// The steps that an undo can take back: those after the start position and the swap2 opening.
    #[must_use]
    pub fn undoable(&self) -> &[Step] {
        &self.steps[self.steps.len() - self.inner.undoable().len()..]
    }

    /// The clocks of a timed game. They start once each seat has acted.
    #[must_use]
    pub fn clocks(&self) -> Option<Clocks> {
        self.inner.clocks()
    }

    /// When the running clock reaches zero.
    #[must_use]
    pub fn flag_falls_at(&self) -> Option<Timestamp> {
        self.inner.flag_falls_at()
    }

    /// Ends the game if the running clock has reached zero by `now`, and says whether it did.
    pub fn check_flag(&mut self, now: Timestamp) -> bool {
        self.inner.check_deadline(now)
    }
}

impl From<Game> for referee::Game {
    fn from(game: Game) -> Self {
        game.inner
    }
}
