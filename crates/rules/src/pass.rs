use crate::Color;

/// A turn on which a side placed no stone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pass {
    /// Who passed.
    pub color: Color,
    /// How many moves came before it.
    pub after: usize,
}

impl Pass {
    /// How many stones must be on the board before a side may pass, the setup's included.
    pub const MIN_STONES: usize = 6;
}

/// Why the side to move may not pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalPass {
    /// The position has a [`Verdict`](crate::Verdict).
    #[error("the game is over")]
    Decided,
    /// The rule has no passes.
    #[error("only renju allows a pass; place a stone")]
    NotRenju,
    /// There are fewer than [`Pass::MIN_STONES`] stones.
    #[error("nobody may pass until {} stones are down; place a stone", Pass::MIN_STONES)]
    TooEarly,
}
