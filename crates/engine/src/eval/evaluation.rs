use crate::score::MAX_ESTIMATE;

/// What a position is worth without search, in score points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Evaluation {
    /// The static score for the side to move.
    pub score: i32,
    /// How far from that a search is expected to end.
    pub uncertainty: i32,
}

impl Evaluation {
    /// About the mean. A global network, which cannot tell, always gives it.
    pub const USUAL_UNCERTAINTY: i32 = 120;
    const MAX_UNCERTAINTY: i32 = 300;

    /// Brings both within their bounds.
    pub fn new(score: i32, uncertainty: i32) -> Self {
        Self {
            score: score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            uncertainty: uncertainty.clamp(0, Self::MAX_UNCERTAINTY),
        }
    }

    /// How much more uncertain than usual it is.
    pub const fn excess_uncertainty(self) -> f32 {
        (self.uncertainty - Self::USUAL_UNCERTAINTY) as f32
    }
}
