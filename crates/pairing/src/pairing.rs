use crate::Points;

/// Two players who meet in a round, or one who has a bye.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// The player who opens the game.
    pub first: usize,
    /// The other, unless it is a bye.
    pub second: Option<usize>,
    /// Once it is known.
    pub outcome: Option<Outcome>,
}

/// Who has won a pairing, in play or by forfeit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The player who opens.
    First,
    /// The other.
    Second,
    /// Each has half a point.
    Draw,
    /// Both have lost, as when neither comes.
    Neither,
}

impl Pairing {
    /// A game that has yet to be played.
    #[must_use]
    pub const fn game(first: usize, second: usize) -> Self {
        Self { first, second: Some(second), outcome: None }
    }

    /// A bye, which is worth a win.
    #[must_use]
    pub const fn bye(player: usize) -> Self {
        Self { first: player, second: None, outcome: Some(Outcome::First) }
    }

    /// The same players, with this outcome.
    #[must_use]
    pub const fn with_outcome(self, outcome: Option<Outcome>) -> Self {
        Self { outcome, ..self }
    }

    /// The first player, and the second if there is one.
    pub fn players(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.first).chain(self.second)
    }
}

impl Outcome {
    /// What the first and the second player score.
    #[must_use]
    pub const fn points(self) -> [Points; 2] {
        match self {
            Self::First => [Points::WIN, Points::ZERO],
            Self::Second => [Points::ZERO, Points::WIN],
            Self::Draw => [Points::DRAW; 2],
            Self::Neither => [Points::ZERO; 2],
        }
    }
}
