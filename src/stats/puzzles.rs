//! How a player has done at the puzzles.

use super::{PlayerResult, Rating};

/// A player's first tries.
#[derive(Debug, Clone, Copy, Default)]
pub struct PuzzleRecord {
    pub rating: Rating,
    pub solved: i64,
    pub failed: i64,
    /// How many they have solved since they last failed.
    pub streak: i64,
}

impl PuzzleRecord {
    /// A try is rated as a game against the puzzle, whose own rating is fixed.
    pub fn after(self, puzzle_rating: f64, solved: bool) -> Self {
        let rate = |result| self.rating.after(result, Rating::fixed(puzzle_rating));
        if solved {
            let rating = rate(PlayerResult::Win);
            Self { rating, solved: self.solved + 1, streak: self.streak + 1, ..self }
        } else {
            Self { rating: rate(PlayerResult::Loss), failed: self.failed + 1, streak: 0, ..self }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_harder_puzzle_gains_more_and_a_failure_ends_the_streak() {
        let new = PuzzleRecord::default();
        let easy = new.after(1000.0, true);
        let hard = new.after(2000.0, true);
        assert!(new.rating.value < easy.rating.value && easy.rating.value < hard.rating.value);

        let twice = hard.after(2000.0, true);
        let failed = twice.after(2000.0, false);
        assert!(failed.rating.value < twice.rating.value);
        assert_eq!((twice.streak, failed.streak, failed.solved, failed.failed), (2, 0, 2, 1));
    }
}
