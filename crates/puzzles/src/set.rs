//! The puzzles that ship.

use std::{collections::HashMap, ops::RangeInclusive, sync::LazyLock};

use gomoku_rules::Timestamp;

use crate::{Puzzle, PuzzleId, encoding::parse};

const DAY_MS: i64 = 86_400_000;
/// The day on which the daily puzzles start, 2026-12-01, in days since 1970.
const FIRST_DAY: i64 = 20_788;
/// The lengths that suit a daily puzzle.
const DAILY_MOVES: RangeInclusive<u8> = 4..=7;

/// Puzzles in a fixed order, to which later releases only append.
#[derive(Debug)]
pub struct Set {
    puzzles: Vec<Puzzle>,
    places: HashMap<PuzzleId, usize>,
    /// The places of those that suit a daily puzzle.
    daily: Vec<usize>,
}

impl Set {
    /// The puzzles that were mined from the engine's self-play.
    #[must_use]
    pub fn embedded() -> &'static Self {
        static SET: LazyLock<Set> = LazyLock::new(|| {
            Set::new(
                parse(include_bytes!("../puzzles.bin")).expect("a test decodes the same bytes"),
            )
        });
        &SET
    }

    fn new(puzzles: Vec<Puzzle>) -> Self {
        let places = puzzles.iter().enumerate().map(|(place, puzzle)| (puzzle.id, place)).collect();
        let suits_a_day = |&place: &usize| DAILY_MOVES.contains(&puzzles[place].moves);
        let daily = (0..puzzles.len()).filter(suits_a_day).collect();
        Self { puzzles, places, daily }
    }

    /// Every puzzle.
    #[must_use]
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.puzzles
    }

    /// The puzzle with this id.
    #[must_use]
    pub fn get(&self, id: PuzzleId) -> Option<&Puzzle> {
        self.places.get(&id).map(|&place| &self.puzzles[place])
    }

    /// The daily puzzle at a time. It changes at midnight UTC.
    ///
    /// The days go through the set in order. So appending to it changes no day's puzzle until the
    /// set would have run out, and none comes twice before then.
    #[must_use]
    #[expect(clippy::cast_possible_truncation, reason = "the remainder is below a length")]
    pub fn daily(&self, now: Timestamp) -> &Puzzle {
        let days = now.millis().div_euclid(DAY_MS).abs_diff(FIRST_DAY);
        let turn = (days % self.daily.len() as u64) as usize;
        &self.puzzles[self.daily[turn]]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn daily(set: &Set, day: i64, millis: i64) -> PuzzleId {
        set.daily(Timestamp::from_millis(day * DAY_MS + millis)).id
    }

    #[test]
    fn a_daily_puzzle_lasts_from_midnight_to_midnight_and_does_not_repeat_for_years() {
        let set = Set::embedded();
        let mut seen = HashSet::new();
        for day in FIRST_DAY..FIRST_DAY + 5 * 365 {
            assert_eq!(daily(set, day, 0), daily(set, day, DAY_MS - 1));
            assert!(seen.insert(daily(set, day, 0)));
        }
    }

    #[test]
    fn appending_puzzles_changes_no_daily_one() {
        let all = Set::embedded();
        let fewer = Set::new(all.puzzles[..1_000].to_vec());
        for day in FIRST_DAY..FIRST_DAY + 365 {
            assert_eq!(daily(all, day, 0), daily(&fewer, day, 0));
        }
    }
}
