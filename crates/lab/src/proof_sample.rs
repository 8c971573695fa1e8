//! What the solver made of one position, as a line of text: `rule size moves attacker cost best`.
//!
//! The moves are run together. A dash stands for no proof, or for no move worth imitating.

use std::{fmt, str::FromStr};

use anyhow::{Context, bail};
use gomoku_rules::{Color, Point, Rule, Size, parse_points};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ProofSample {
    pub rule: Rule,
    pub size: Size,
    pub moves: Vec<Point>,
    pub attacker: Color,
    /// How many positions the proof took.
    pub cost: Option<u64>,
    pub best: Option<Point>,
}

impl fmt::Display for ProofSample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.rule, self.size)?;
        self.moves.iter().try_for_each(|point| write!(f, "{point}"))?;
        write!(f, " {} {} {}", self.attacker, or_dash(self.cost), or_dash(self.best))
    }
}

impl FromStr for ProofSample {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        let words: Vec<_> = line.split(' ').collect();
        let [rule, size, moves, attacker, cost, best] = words[..] else {
            bail!("a sample has 6 words, and this has {}", words.len());
        };
        let color = Color::ALL.into_iter().find(|color| color.to_string() == attacker);
        Ok(Self {
            rule: rule.parse()?,
            size: Size::new(size.parse()?)?,
            moves: parse_points(moves)?,
            attacker: color.with_context(|| format!("{attacker:?} is no colour"))?,
            cost: unless_dash(cost)?,
            best: unless_dash(best)?,
        })
    }
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".to_owned(), |value| value.to_string())
}

fn unless_dash<T: FromStr>(word: &str) -> Result<Option<T>, T::Err> {
    (word != "-").then(|| word.parse()).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_survives_a_round_trip() -> anyhow::Result<()> {
        for line in ["renju 15 h8i10g7 white 412 f6", "caro 9 e5d4 black - -"] {
            assert_eq!(line.parse::<ProofSample>()?.to_string(), line);
        }
        Ok(())
    }
}
