//! A self-play game as one line of text: `rule size opening turn turn ...`.
//!
//! The opening's points are run together. A turn is `best:score`, followed by `:played` if a random
//! move was played instead.

use std::{fmt, str::FromStr};

use anyhow::Context;
use gomoku_rules::{Point, Rule, Size, parse_points};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameLog {
    pub rule: Rule,
    pub size: Size,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub best: Point,
    /// For the side to move, in score points.
    pub score: i32,
    pub played: Point,
}

impl GameLog {
    /// Every move that was played, the opening's included.
    pub fn moves(&self) -> impl Iterator<Item = Point> {
        self.opening.iter().copied().chain(self.turns.iter().map(|turn| turn.played))
    }
}

impl fmt::Display for GameLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} ", self.rule, self.size)?;
        self.opening.iter().try_for_each(|point| write!(f, "{point}"))?;
        for Turn { best, score, played } in &self.turns {
            write!(f, " {best}:{score}")?;
            if played != best {
                write!(f, ":{played}")?;
            }
        }
        Ok(())
    }
}

impl FromStr for GameLog {
    type Err = anyhow::Error;

    fn from_str(line: &str) -> anyhow::Result<Self> {
        let mut words = line.split(' ');
        let mut next = |name| words.next().with_context(|| format!("the {name} is missing"));
        let rule = next("rule")?.parse()?;
        let size = Size::new(next("size")?.parse()?)?;
        let opening = parse_points(next("opening")?)?;
        let turn = |word: &str| {
            let (best, rest) =
                word.split_once(':').with_context(|| format!("{word:?} has no score"))?;
            let (score, played) = rest.split_once(':').unwrap_or((rest, best));
            Ok(Turn { best: best.parse()?, score: score.parse()?, played: played.parse()? })
        };
        Ok(Self { rule, size, opening, turns: words.map(turn).collect::<anyhow::Result<_>>()? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_survives_a_round_trip() -> anyhow::Result<()> {
        let line = "renju 15 h8i10 g7:-12 f6:29995:a1";
        assert_eq!(line.parse::<GameLog>()?.to_string(), line);
        Ok(())
    }
}
