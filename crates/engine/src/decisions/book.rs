//! The renju opening book, which `examples/book.rs` writes from the engine's own searches.
//!
//! Each of the 26 starts has a line for each of white's best fourth stones.

use std::sync::LazyLock;

use gomoku_rules::{Point, Size, parse_points, referee::Proposal};

use crate::Score;

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let parse = |text| Line::parse(text).expect("the book is well formed");
    include_str!("book.txt").lines().map(parse).collect()
});

/// A point, and the score of the side that would play on it.
#[derive(Debug, Clone, Copy)]
pub struct Candidate {
    pub point: Point,
    pub score: Score,
}

/// Four stones, and black's best fifth stones after them.
#[derive(Debug, Clone, Copy)]
pub struct Line {
    pub stones: [Point; 4],
    /// The best first, and no two symmetric.
    pub fifths: [Candidate; Proposal::MAX],
}

/// The lines that begin with `moves`, in every orientation that does. Those of one start are together.
pub fn lines_from(moves: &[Point]) -> Vec<Line> {
    let mut lines = Vec::new();
    for way in 0..8 {
        let orient = |point| Size::default().images(point)[way];
        let fits =
            |line: &&Line| line.stones.iter().zip(moves).all(|(&own, &at)| orient(own) == at);
        lines.extend(LINES.iter().filter(fits).map(|line| line.map(orient)));
    }
    lines
}

impl Line {
    /// Reads a line such as `h8h9h10g8 g9:261 i10:189 …`.
    fn parse(text: &str) -> Option<Self> {
        let (stones, fifths) = text.split_once(' ')?;
        let candidate = |word: &str| {
            let (point, score) = word.split_once(':')?;
            Some(Candidate { point: point.parse().ok()?, score: Score(score.parse().ok()?) })
        };
        let fifths: Vec<_> = fifths.split(' ').map(candidate).collect::<Option<_>>()?;
        Some(Self {
            stones: parse_points(stones).ok()?.try_into().ok()?,
            fifths: fifths.try_into().ok()?,
        })
    }

    fn map(self, orient: impl Fn(Point) -> Point) -> Self {
        Self {
            stones: self.stones.map(&orient),
            fifths: self.fifths.map(|fifth| Candidate { point: orient(fifth.point), ..fifth }),
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::{OpeningName, Position, Rule, Symmetries};

    use super::*;

    #[test]
    fn every_start_has_lines() {
        for name in OpeningName::ALL {
            assert!(!lines_from(&name.stones()).is_empty(), "{name}");
        }
    }

    #[test]
    fn every_line_is_legal_in_every_orientation() {
        for line in lines_from(&[]) {
            let mut position = Position::new(Rule::Renju, Size::default());
            assert!(line.stones.iter().all(|&stone| position.play(stone).is_ok()), "{line:?}");
            assert!(line.fifths.is_sorted_by(|better, worse| better.score >= worse.score));
            let symmetries = Symmetries::of(position.board());
            let points = line.fifths.map(|fifth| fifth.point);
            for point in points {
                assert_eq!(position.check(point), Ok(()));
                assert!(symmetries.twins(point).all(|twin| !points.contains(&twin)), "{line:?}");
            }
        }
    }
}
