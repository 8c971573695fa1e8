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
}

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Ending {
    /// Who won; nobody, in a draw.
    pub winner: Option<Color>,
    /// What ended it. Whatever a file says, it is read as [`Reason::Recorded`].
    pub reason: Reason,
}

impl Record {
    /// A game with no names, and no result but the board's.
    #[must_use]
    pub const fn new(position: Position) -> Self {
        Self { position, names: [None, None], ending: None }
    }

    /// How the game ended, on the board or off it.
    #[must_use]
    pub fn result(&self) -> Option<Ending> {
        let winner = self.position.winner();
        let reason = if winner.is_some() { Reason::Five } else { Reason::NoMoves };
        self.position.verdict().map(|_| Ending { winner, reason }).or(self.ending)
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
