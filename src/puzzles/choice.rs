//! Which puzzle comes next.

use std::collections::HashSet;

use gomoku_puzzles::{Goal, Puzzle, PuzzleId};
use gomoku_rules::Rule;

/// Puzzles within this much of the wanted rating are equally near, as are those in each further band.
const BAND: f64 = 100.0;

/// What is left out may be anything.
#[derive(Debug, Default)]
pub struct Wish {
    pub rule: Option<Rule>,
    pub goal: Option<Goal>,
    pub rating: Option<f64>,
}

/// A random one of the nearest in rating. One that has been tried comes only when all have.
pub fn choose<'a>(
    puzzles: &'a [Puzzle],
    wish: &Wish,
    tried: &HashSet<PuzzleId>,
) -> Option<&'a Puzzle> {
    #[expect(clippy::cast_possible_truncation, reason = "it is meant to round down")]
    let bands_away = |puzzle: &Puzzle| {
        let gap = wish.rating.map_or(0.0, |wanted| (f64::from(puzzle.rating()) - wanted).abs());
        (gap / BAND) as i32
    };
    puzzles
        .iter()
        .filter(|puzzle| wish.rule.is_none_or(|rule| rule == puzzle.start().rule))
        .filter(|puzzle| wish.goal.is_none_or(|goal| goal == puzzle.goal()))
        .min_by_key(|puzzle| {
            (tried.contains(&puzzle.id()), bands_away(puzzle), rand::random::<u32>())
        })
}

#[cfg(test)]
mod tests {
    use gomoku_puzzles::Set;

    use super::*;

    #[test]
    fn the_untried_come_nearest_first_and_then_the_nearest_comes_again() {
        let rated = Set::embedded().puzzles().iter().zip([2000, 1000, 1450, 1700]);
        let puzzles: Vec<_> =
            rated.map(|(puzzle, rating)| puzzle.clone().with_rating(rating)).collect();
        let wish = Wish { rating: Some(1520.0), ..Wish::default() };

        let mut tried = HashSet::new();
        for rating in [1450, 1700, 2000, 1000, 1450] {
            let next = choose(&puzzles, &wish, &tried).expect("a puzzle");
            assert_eq!(next.rating(), rating);
            tried.insert(next.id());
        }
    }
}
