use gomoku_rules::{Board, Color, Position, Reason};

/// A game as a file holds it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The rule, the size, the start and the moves.
    pub position: Position,
    /// Black's name and white's.
    pub names: [Option<String>; 2],
    /// A result that the board does not show. The position's own verdict outranks it.
    pub ending: Option<Ending>,
    /// How the loser of `ending` lost.
    pub termination: Option<Termination>,
    /// When and where the game was played.
    pub info: Info,
    /// Whether black, and white, is a program. It is written, and never read.
    pub programs: [bool; 2],
}

/// When and where a game was played, in its file's own words.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Info {
    /// The date, in any form. SGF expects `2025-03-01`.
    pub date: Option<String>,
    /// The tournament or match.
    pub event: Option<String>,
    /// The round of that event.
    pub round: Option<String>,
}

/// A way to lose that the board does not show.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Termination {
    /// The loser gave up.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser broke a rule, as by a forbidden move, or did not turn up.
    Forfeit,
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// Who won; nobody, in a draw.
    pub winner: Option<Color>,
    /// What ended it. Whatever a file says, it is read as [`Reason::Recorded`], and the
    /// detail goes to [`Record::termination`].
    pub reason: Reason,
}

impl Record {
    /// A game with no names, and no result but the board's.
    #[must_use]
    pub const fn new(position: Position) -> Self {
        Self {
            position,
            names: [None, None],
            ending: None,
            termination: None,
            info: Info { date: None, event: None, round: None },
            programs: [false, false],
        }
    }

    /// How the game ended, on the board or off it.
    #[must_use]
    pub fn result(&self) -> Option<Ending> {
        let winner = self.position.winner();
        let reason = match winner {
            Some(_) => Reason::Five,
            None if self.position.is_drawn_by_passes() => Reason::Agreement,
            None => Reason::NoMoves,
        };
        self.position.verdict().map(|_| Ending { winner, reason }).or(self.ending)
    }
}

impl Info {
    /// Whether it says nothing.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

impl Termination {
    /// A word in lower case that stays the same from one release to the next.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Forfeit => "forfeit",
        }
    }

    /// The one that has this [`name`](Self::name).
    #[must_use]
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::Resignation, Self::Time, Self::Forfeit].into_iter().find(|way| way.name() == name)
    }
}

impl Ending {
    pub(crate) const fn recorded(winner: Option<Color>) -> Self {
        Self { winner, reason: Reason::Recorded }
    }
}

/// Whose turn it is where a file does not say: the side with fewer stones, or black.
pub fn likely_turn(board: &Board) -> Color {
    let count = |color| board.stones().filter(|&(_, stone)| stone == color).count();
    if count(Color::White) < count(Color::Black) { Color::White } else { Color::Black }
}
