//! Which players a list holds, and in what order.

use std::{fmt, str::FromStr};

use gomoku_rules::Rule;

use super::{calendar::Month, record::Scope};
use crate::players::Name;

#[derive(Debug, Clone)]
pub struct Leaderboard {
    /// With none, every player who is listed at all, by name.
    pub ranking: Option<Ranking>,
    pub rule: Option<Rule>,
    /// Counts only the games of this month. It does not apply to ratings.
    pub month: Option<Month>,
    /// Leaves out the players whose rating under the rule, or under every rule, is provisional.
    pub established_only: bool,
    pub prefix: Option<NamePrefix>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ranking {
    Wins,
    Games,
    Rating,
}

/// The start of a name, folded as names' keys are.
#[derive(Debug, Clone)]
pub struct NamePrefix(String);

/// A place in a list that goes by score, highest first, and then by key.
#[derive(Debug, Clone)]
pub struct Standing {
    pub score: f64,
    pub key: String,
}

impl Leaderboard {
    /// The games that it counts.
    pub fn scope(&self) -> Scope {
        self.rule.map_or(Scope::All, Scope::Under)
    }

    /// The rule whose ratings it goes by.
    pub fn rated_rule(&self) -> Rule {
        self.rule.unwrap_or_default()
    }
}

impl NamePrefix {
    /// The first key that starts so.
    pub fn start(&self) -> &str {
        &self.0
    }

    /// The first key after all that do, if there is one.
    pub fn end(&self) -> Option<String> {
        let mut end = self.0.trim_end_matches(char::MAX).to_owned();
        let last = end.pop()?;
        end.extend((last..=char::MAX).nth(1));
        Some(end)
    }
}

impl FromStr for NamePrefix {
    type Err = <Name as FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim() {
            // These are no names, but can start one.
            start @ ("" | "." | "..") => Ok(Self(start.to_owned())),
            start => start.parse().map(|name: Name| Self(name.key().to_owned())),
        }
    }
}

impl Standing {
    /// The score, in a list that goes by whole numbers.
    #[expect(clippy::cast_possible_truncation, reason = "it has no fraction")]
    pub const fn whole_score(&self) -> i64 {
        self.score as i64
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prefix_ends_where_its_last_character_does() {
        let end = |prefix: &str| NamePrefix(prefix.into()).end();
        assert_eq!(end("an").as_deref(), Some("ao"));
        assert_eq!(end("\u{d7ff}").as_deref(), Some("\u{e000}"));
        assert_eq!(end("a\u{10ffff}").as_deref(), Some("b"));
        assert_eq!(end(""), None);
    }
}
