//! Glicko-2, with each game as its own rating period.

use gomoku_engine::Level;
use gomoku_rules::{Rule, Timestamp};
use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2},
};

use super::PlayerResult;

/// A rating is provisional while its deviation is above this.
const PROVISIONAL_DEVIATION: f64 = 110.0;
/// The fixed rating of each AI level, and how far it is trusted.
const AI_RATINGS: [f64; 8] = [400.0, 865.0, 1290.0, 1735.0, 2050.0, 2430.0, 2795.0, 3095.0];
const AI_DEVIATION: f64 = 50.0;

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
    pub fn of_ai(level: Level) -> Self {
        let value = AI_RATINGS[usize::from(level.get() - 1)];
        Self { value, deviation: AI_DEVIATION, ..Self::default() }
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
        let Glicko2Rating { rating: value, deviation, volatility } = new;
        Self { value, deviation, volatility, games: self.games + 1 }
    }
}

impl From<Rating> for Glicko2Rating {
    fn from(Rating { value, deviation, volatility, .. }: Rating) -> Self {
        Self { rating: value, deviation, volatility }
    }
}
