use std::{fmt, str::FromStr};

use gomoku_rules::Rule;

/// What a leaderboard is ordered by, over all rules or one.
#[derive(Debug, Clone, Copy)]
pub enum Ranking {
    Wins(Option<Rule>),
    Games(Option<Rule>),
    Rating(Rule),
}

/// A place on a leaderboard. Players with the same score are in the order of their keys.
#[derive(Debug, Clone)]
pub struct Standing {
    pub score: f64,
    pub key: String,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.score, self.key)
    }
}

impl FromStr for Standing {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (score, key) = text.split_once(' ').ok_or(())?;
        let score: f64 = score.parse().map_err(drop)?;
        if !score.is_finite() || key.contains(char::is_control) {
            return Err(());
        }
        Ok(Self { score, key: key.to_owned() })
    }
}
