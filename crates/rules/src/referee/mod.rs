//! Two seats at a position: turns, openings, passes, offers, clocks and the ways a game ends.
//!
//! ```
//! use gomoku_rules::{Color, Position, Rule, Seat, Size, Timestamp};
//! use gomoku_rules::referee::{Action, Game, Opening, Terms};
//!
//! let now = Timestamp::from_millis(0);
//! let position = Position::new(Rule::Renju, Size::default());
//! let mut game = Game::new(position, Terms::new(Opening::Rif, None))?;
//! game.begin(now);
//! for play in ["h8", "h9", "j10", "black", "i9", "propose g9 i10", "select g9"] {
//!     game.act(game.seat_to_act(), Action::Play(play.parse()?), now)?;
//! }
//! assert_eq!(game.opening_step(), None);
//! assert_eq!(game.seat_of(Color::Black), Seat::Two);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
pub(crate) mod clock;
pub(crate) mod deadline;
mod opening;
pub(crate) mod phase;
mod play;
mod refusal;
pub(crate) mod seat;
pub(crate) mod time;

use std::time::Duration;

pub use action::Action;
use opening::Progress;
pub use opening::{Opening, OpeningStep, ParseOpeningError, Proposal, Zone};
pub use play::{Choice, ParsePlayError, Play, Step};
pub use refusal::Refusal;

use crate::{
    Color, Deadlines, Offer, OfferKind, Outcome, Pass, Phase, Point, Position, Reason, Seat,
    StartError, TimeControl, Timestamp, Verdict,
};

/// What the players agree on besides the start position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Terms {
    /// How the first stones are placed and the colours are settled.
    pub opening: Opening,
    /// The clocks, in a timed game.
    pub time_control: Option<TimeControl>,
}

impl Terms {
    /// These terms.
    #[must_use]
    pub const fn new(opening: Opening, time_control: Option<TimeControl>) -> Self {
        Self { opening, time_control }
    }
}

/// A game between two seats. Who holds them is the caller's concern, and so is the time.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    terms: Terms,
    position: Position,
    given_moves: usize,
    given_passes: usize,
    steps: Vec<Step>,
    phase: Phase,
    opening: Progress,
    black: Seat,
    deadlines: Deadlines,
    untimed_seat: Option<Seat>,
    underway_after: Option<usize>,
}

impl Game {
    /// A game that waits to [`begin`](Self::begin) from `position`, whose moves cannot be undone.
    ///
    /// # Errors
    /// If the position is decided, or [does not suit](Opening::check) the opening.
    pub fn new(position: Position, terms: Terms) -> Result<Self, StartError> {
        terms.opening.check(&position)?;
        Self::under_any_rule(position, terms)
    }

    /// Like [`new`](Self::new), for a caller that allows swap2 in renju.
    pub(crate) fn under_any_rule(position: Position, terms: Terms) -> Result<Self, StartError> {
        if position.verdict().is_some() {
            return Err(StartError::Decided);
        }
        let mut game = Self { terms, ..Self::at(position, Phase::Waiting) };
        game.begin_opening(terms.opening);
        Ok(game)
    }

    /// A game that was played elsewhere and is over. The position's verdict outranks `winner`,
    /// which is nobody for a draw.
    #[must_use]
    pub fn concluded(position: Position, winner: Option<Color>) -> Self {
        let (winner, reason) = match position.verdict() {
            Some(&Verdict::Five { winner, .. }) => (Some(winner), Reason::Five),
            Some(Verdict::NoMoves) => (None, Reason::of_draw(&position)),
            None => (winner, Reason::Recorded),
        };
        let winner = winner.map(|color| Seat::ALL[color.index()]);
        let phase = Phase::Over(Outcome { winner, reason, last_turn: Duration::ZERO });
        Self::at(position, phase)
    }

    fn at(position: Position, phase: Phase) -> Self {
        Self {
            terms: Terms::default(),
            given_moves: position.moves().len(),
            given_passes: position.passes().len(),
            position,
            steps: Vec::new(),
            phase,
            opening: Progress::default(),
            black: Seat::One,
            deadlines: Deadlines::default(),
            untimed_seat: None,
            underway_after: None,
        }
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
        for step in steps {
            self.push(step)?;
        }
        self.phase = phase;
        Ok(self)
    }

    /// The opening and time control.
    #[must_use]
    pub const fn terms(&self) -> Terms {
        self.terms
    }

    /// The board and its moves.
    #[must_use]
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The moves that came with the start position.
    #[must_use]
    pub fn given_moves(&self) -> &[Point] {
        &self.position.moves()[..self.given_moves]
    }

    /// The passes that came with the start position.
    #[must_use]
    pub fn given_passes(&self) -> &[Pass] {
        &self.position.passes()[..self.given_passes]
    }

    /// What the seats have played since the start position.
    #[must_use]
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Where the game stands.
    #[must_use]
    pub const fn phase(&self) -> Phase {
        self.phase
    }

    /// The result, once there is one.
    #[must_use]
    pub const fn outcome(&self) -> Option<Outcome> {
        match self.phase {
            Phase::Over(outcome) => Some(outcome),
            _ => None,
        }
    }

    /// The open offer, if any.
    #[must_use]
    pub const fn offer(&self) -> Option<Offer> {
        match self.phase {
            Phase::Playing { offer, .. } => offer,
            _ => None,
        }
    }

    /// The seat that plays `color`, provisionally while the opening is under way.
    #[must_use]
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// The colour that `seat` plays, provisionally while the opening is under way.
    #[must_use]
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// Whose turn it is, or would be if the game were on.
    #[must_use]
    pub fn seat_to_act(&self) -> Seat {
        self.opening.due.map_or_else(|| self.seat_to_move(), OpeningStep::seat)
    }

    /// The seat that holds the colour of the next stone.
    fn seat_to_move(&self) -> Seat {
        self.seat_of(self.position.turn())
    }

    /// The steps that an undo can take back: those after the start position and the opening.
    #[must_use]
    pub fn undoable(&self) -> &[Step] {
        &self.steps[self.opening.steps_taken..]
    }

    /// How many steps it took for each seat to have acted, if each has. From then on the clocks run,
    /// and it is too late to abort. In a game with a clock or deadlines, no undo takes that back.
    #[must_use]
    pub const fn underway_after(&self) -> Option<usize> {
        self.underway_after
    }

    /// A new game that is to be [restored](Self::restore) with a saved one's
    /// [`underway_after`](Self::underway_after), which after an undo its steps do not show.
    #[must_use]
    pub const fn with_underway_after(mut self, steps: Option<usize>) -> Self {
        self.underway_after = steps;
        self
    }

    fn turn_length(&self, now: Timestamp) -> Duration {
        match self.phase {
            Phase::Playing { since, .. } => now.since(since),
            _ => Duration::ZERO,
        }
    }
}
