//! Glicko-2, with each game as its own rating period.

use std::ops::RangeInclusive;

use gomoku_engine::Strength;
use gomoku_rules::{Rule, Timestamp};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::PlayerResult;

/// A rating is provisional while its deviation is above this.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// Left alone, Glicko-2 lets a run of surprises raise the volatility, and with it each next step,
/// until a rating is in the millions.
const RATINGS: RangeInclusive<f64> = 100.0..=4000.0;
const DEVIATIONS: RangeInclusive<f64> = 30.0..=350.0;
const VOLATILITIES: RangeInclusive<f64> = 0.01..=0.1;
/// How far the rating of the AI or of a puzzle is trusted.
const FIXED_DEVIATION: f64 = 50.0;

/// A player's strength under one rule.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub value: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: i64,
}

/// A player's rating after one game.
#[derive(Debug, Clone)]
pub struct RatingChange {
    pub rule: Rule,
    pub rating: f64,
    /// The game's id.
    pub game: String,
    pub at: Timestamp,
}

impl Default for Rating {
    fn default() -> Self {
        Self { value: 1500.0, deviation: 350.0, volatility: 0.06, games: 0 }
    }
}

impl Rating {
    pub fn of_ai(strength: impl Into<Strength>) -> Self {
        Self::fixed(strength.into().rating().into())
    }

    /// Of an opponent that no result moves.
    pub(super) fn fixed(value: f64) -> Self {
        Self { value, deviation: FIXED_DEVIATION, ..Self::default() }
    }

    pub fn is_provisional(self) -> bool {
        self.deviation > PROVISIONAL_DEVIATION
    }

    pub fn after(self, result: PlayerResult, opponent: Self) -> Self {
        let outcome = match result {
            PlayerResult::Win => Outcomes::WIN,
            PlayerResult::Loss => Outcomes::LOSS,
            PlayerResult::Draw => Outcomes::DRAW,
        };
        let (new, _) = glicko2(&self.into(), &opponent.into(), &outcome, &Glicko2Config::new());
        let within =
            |value: f64, range: RangeInclusive<f64>| value.clamp(*range.start(), *range.end());
        Self {
            value: within(new.rating, RATINGS),
            deviation: within(new.deviation, DEVIATIONS),
            volatility: within(new.volatility, VOLATILITIES),
            games: self.games + 1,
        }
    }
}

impl From<Rating> for Glicko2Rating {
    fn from(Rating { value, deviation, volatility, .. }: Rating) -> Self {
        Self { rating: value, deviation, volatility }
    }
}

#[cfg(test)]
mod tests {
    use PlayerResult::{Draw, Loss, Win};
    use gomoku_engine::Level;

    use super::*;

    #[track_caller]
    fn assert_sane(before: Rating, result: PlayerResult, after: Rating) {
        let change = after.value - before.value;
        let is_in_bounds = RATINGS.contains(&after.value)
            && DEVIATIONS.contains(&after.deviation)
            && VOLATILITIES.contains(&after.volatility);
        let is_in_direction = match result {
            Win => change >= 0.0,
            Loss => change <= 0.0,
            Draw => true,
        };
        assert!(
            is_in_bounds && is_in_direction && change.abs() < 710.0,
            "{before:?}, {result:?}, {after:?}"
        );
    }

    #[test]
    fn losing_to_the_weakest_and_beating_newcomers_in_turn_gains_nothing() {
        let mut rating = Rating::default();
        for _ in 0..10_000 {
            for (result, opponent) in [(Loss, Rating::of_ai(Level::MIN)), (Win, Rating::default())]
            {
                rating = rating.after(result, opponent);
                assert!(rating.value < 2000.0, "{rating:?}");
            }
        }
    }

    /// Runs of upsets, of the expected result and of both in turn, among players and the levels.
    #[test]
    fn no_run_of_results_makes_a_rating_insane() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut players = [Rating::default(); 6];
        for _ in 0..500 {
            let (own, other) = (rng.usize(..3), rng.usize(3..6));
            let level = Level::new(rng.u8(..16));
            let pattern: Vec<_> = (0..rng.u8(1..4))
                .map(|_| [(Win, Loss), (Loss, Win), (Draw, Draw)][rng.usize(..3)])
                .collect();
            for &(result, opposite) in pattern.iter().cycle().take(100) {
                let before = players[own];
                let opponent = level.map_or(players[other], Rating::of_ai);
                players[own] = before.after(result, opponent);
                assert_sane(before, result, players[own]);
                if level.is_none() {
                    players[other] = opponent.after(opposite, before);
                    assert_sane(opponent, opposite, players[other]);
                }
            }
            if rng.u8(..10) == 0 {
                players[other] = Rating::default();
            }
        }
    }
}
