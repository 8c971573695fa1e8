//! Two seats at a position: turns, offers, clocks, swap2 and the ways a game ends.

mod action;
mod clock;
mod deadline;
mod phase;
mod refusal;
mod seat;
mod swap2;
mod time;

use std::time::Duration;

pub use action::Action;
pub use clock::{Clocks, TimeControl};
pub use deadline::Deadlines;
pub use phase::{Offer, OfferKind, Outcome, Phase, Reason};
pub use refusal::Refusal;
pub use seat::Seat;
pub use swap2::{Choice, Opening, Swap2};
pub use time::Timestamp;

use crate::{Color, Point, Position, StartError, Verdict};

/// What the players agree on besides the start position.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Terms {
    /// How the colours are settled. Swap2 applies only from an empty board.
    pub opening: Opening,
    /// The clocks, in a timed game.
    pub time_control: Option<TimeControl>,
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

/// A game between two seats. Who holds them is the caller's concern, and so is the time.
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
    terms: Terms,
    position: Position,
    steps: Vec<Step>,
    phase: Phase,
    swap2: Option<Swap2>,
    black: Seat,
    deadlines: Deadlines,
    untimed_seat: Option<Seat>,
    underway_after: Option<usize>,
}

impl Game {
    /// A game that waits to [`begin`](Self::begin) from `position`, whose moves cannot be undone.
    ///
    /// # Errors
    /// [`StartError::Decided`] if the position is.
    pub fn new(position: Position, terms: Terms) -> Result<Self, StartError> {
        if position.verdict().is_some() {
            return Err(StartError::Decided);
        }
        let empty = position.moves().is_empty() && position.start().setup.is_empty();
        let opener = if position.turn() == Color::Black { Seat::One } else { Seat::Two };
        let swap2 = (terms.opening == Opening::Swap2 && empty).then_some(Swap2::begin(opener));
        Ok(Self { terms, swap2, ..Self::at(position, Phase::Waiting) })
    }

    /// A game that was played elsewhere and is over. The position's verdict outranks `winner`,
    /// which is nobody for a draw.
    #[must_use]
    pub fn concluded(position: Position, winner: Option<Color>) -> Self {
        let (winner, reason) = match position.verdict() {
            Some(&Verdict::Five { winner, .. }) => (Some(winner), Reason::Five),
            Some(Verdict::NoMoves) if position.is_drawn_by_passes() => (None, Reason::Agreement),
            Some(Verdict::NoMoves) => (None, Reason::NoMoves),
            None => (winner, Reason::Recorded),
        };
        let winner = winner.map(|color| Seat::ALL[color.index()]);
        let phase = Phase::Over(Outcome { winner, reason, last_turn: Duration::ZERO });
        Self::at(position, phase)
    }

    fn at(position: Position, phase: Phase) -> Self {
        Self {
            terms: Terms::default(),
            position,
            steps: Vec::new(),
            phase,
            swap2: None,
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
        let played = self.steps.iter().filter(|step| matches!(step.play, Play::Stone(_))).count();
        let moves = self.position.moves();
        &moves[..moves.len() - played]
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

    /// The seat that plays `color`, provisionally while [`swap2`](Self::swap2) is under way.
    #[must_use]
    pub fn seat_of(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { !self.black }
    }

    /// The colour that `seat` plays, provisionally while [`swap2`](Self::swap2) is under way.
    #[must_use]
    pub fn color_of(&self, seat: Seat) -> Color {
        if seat == self.black { Color::Black } else { Color::White }
    }

    /// Whose turn it is, or would be if the game were on.
    #[must_use]
    pub fn seat_to_act(&self) -> Seat {
        self.swap2.map_or_else(|| self.seat_of(self.position.turn()), Swap2::seat)
    }

    /// The steps that an undo can take back: those after the start position and the swap2 opening.
    #[must_use]
    pub fn undoable(&self) -> &[Step] {
        if self.swap2.is_some() {
            return &[];
        }
        let last_choice = self.steps.iter().rposition(|step| matches!(step.play, Play::Choice(_)));
        &self.steps[last_choice.map_or(0, |index| index + 1)..]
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
