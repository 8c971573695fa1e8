use crate::square::Square;

/// A move and its policy: a logit on the scale of scores, for how much the move is favoured.
///
/// The policy lies above the square's index in one number, so the greatest is the most favoured,
/// and a list of them suits vector instructions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct ScoredMove(i32);

impl ScoredMove {
    const SQUARE_BITS: u32 = Square::COUNT.ilog2();
    /// Above every move.
    pub const MAX: Self = Self(i32::MAX);

    pub const fn new(square: Square, policy: i32) -> Self {
        Self(policy << Self::SQUARE_BITS | square.index() as i32)
    }

    pub const fn square(self) -> Square {
        Square::from_index(self.0 as usize % Square::COUNT)
    }

    pub const fn policy(self) -> i32 {
        self.0 >> Self::SQUARE_BITS
    }

    pub const fn add_policy(&mut self, bonus: i32) {
        self.0 += bonus << Self::SQUARE_BITS;
    }

    /// The greatest of `moves` that is less than this one.
    #[inline(always)]
    pub(super) fn next_in(self, moves: &[Self]) -> Option<Self> {
        // Wrapping puts the lesser moves above all others, in their order.
        let mut greatest = 0;
        for other in moves {
            greatest = other.0.wrapping_sub(self.0).cast_unsigned().max(greatest);
        }
        let next = Self(self.0.wrapping_add_unsigned(greatest));
        (next < self).then_some(next)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_by_falling_policy_and_then_end() {
        let scored = [(1023, -5_000), (0, 0), (7, 900), (3, 900), (40, -1)];
        let moves =
            scored.map(|(index, policy)| ScoredMove::new(Square::from_index(index), policy));
        let order =
            std::iter::successors(ScoredMove::MAX.next_in(&moves), |last| last.next_in(&moves));
        let order: Vec<_> = order.map(|next| (next.square().index(), next.policy())).collect();
        assert_eq!(order, [(7, 900), (3, 900), (0, 0), (40, -1), (1023, -5_000)]);
        assert_eq!(ScoredMove::MAX.next_in(&[]), None);
    }
}
