//! The names of renju's 26 three-stone starts.

use std::{array, fmt};

use crate::{Point, Position, Size};

/// One of the 26 ways to place three stones at the centre of a board of size 15, up to turns and
/// mirrors.
///
/// ```
/// # use gomoku_rules::*;
/// let mut position = Position::new(Rule::Renju, Size::default());
/// for point in parse_points("h8 h7 g7")? {
///     position.play(point)?;
/// }
/// assert_eq!(position.opening_name().map(OpeningName::name), Some("Kagetsu"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct OpeningName {
    code: &'static str,
    name: &'static str,
    stones: [Point; 3],
}

const fn point(letter: char, row: u8) -> Point {
    Point::new(row, letter as u8 - b'a' + 1).expect("the table's points are on the board")
}

const fn direct(code: &'static str, third: Point, name: &'static str) -> OpeningName {
    OpeningName { code, name, stones: [point('h', 8), point('h', 9), third] }
}

const fn indirect(code: &'static str, third: Point, name: &'static str) -> OpeningName {
    OpeningName { code, name, stones: [point('h', 8), point('i', 9), third] }
}

impl OpeningName {
    /// The 13 direct starts, in which stone 2 is beside stone 1, and then the 13 indirect ones.
    pub const ALL: [Self; 26] = [
        direct("D1", point('h', 10), "Kansei"),
        direct("D2", point('i', 10), "Keigetsu"),
        direct("D3", point('j', 10), "Sosei"),
        direct("D4", point('i', 9), "Kagetsu"),
        direct("D5", point('j', 9), "Zangetsu"),
        direct("D6", point('i', 8), "Ugetsu"),
        direct("D7", point('j', 8), "Kinsei"),
        direct("D8", point('h', 7), "Shogetsu"),
        direct("D9", point('i', 7), "Kyugetsu"),
        direct("D10", point('j', 7), "Shingetsu"),
        direct("D11", point('h', 6), "Zuisei"),
        direct("D12", point('i', 6), "Sangetsu"),
        direct("D13", point('j', 6), "Yusei"),
        indirect("I1", point('j', 10), "Chosei"),
        indirect("I2", point('j', 9), "Kyogetsu"),
        indirect("I3", point('j', 8), "Kosei"),
        indirect("I4", point('j', 7), "Suigetsu"),
        indirect("I5", point('j', 6), "Ryusei"),
        indirect("I6", point('i', 8), "Ungetsu"),
        indirect("I7", point('i', 7), "Hogetsu"),
        indirect("I8", point('i', 6), "Rangetsu"),
        indirect("I9", point('h', 7), "Gingetsu"),
        indirect("I10", point('h', 6), "Myojo"),
        indirect("I11", point('g', 7), "Shagetsu"),
        indirect("I12", point('g', 6), "Meigetsu"),
        indirect("I13", point('f', 6), "Suisei"),
    ];

    /// From `D1` to `D13`, or from `I1` to `I13`.
    #[must_use]
    pub const fn code(self) -> &'static str {
        self.code
    }

    /// The Japanese name, in Latin letters.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.name
    }

    /// The three stones as diagrams show them, with stone 2 on `h9` or `i9`.
    #[must_use]
    pub const fn stones(self) -> [Point; 3] {
        self.stones
    }
}

/// The code and the name, as in `D4 Kagetsu`.
impl fmt::Display for OpeningName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.code, self.name)
    }
}

impl Position {
    /// The name of the first three moves, if the board is of size 15 and has no setup.
    #[must_use]
    pub fn opening_name(&self) -> Option<OpeningName> {
        if self.size() != Size::RENJU || !self.start().setup.is_empty() {
            return None;
        }
        let images = self.moves().first_chunk::<3>()?.map(|stone| Size::RENJU.images(stone));
        let orientations: [_; 8] = array::from_fn(|way| images.map(|stone| stone[way]));
        OpeningName::ALL.into_iter().find(|name| orientations.contains(&name.stones))
    }
}
