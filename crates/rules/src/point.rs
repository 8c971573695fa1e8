use std::{fmt, str::FromStr};

use crate::Size;

/// An intersection, written as players write it: `h8` is column 8, row 8.
///
/// Columns run from `a` on the left, with no letter skipped, and rows from 1 at the bottom.
/// Every point lies on the largest board; [`Size::contains`] says whether it lies on a smaller one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    row: u8,
    col: u8,
}

/// Text that is not a point.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePointError {
    /// The text is not a letter followed by a number.
    #[error("{0:?} is not a point; write a column letter and a row number, such as \"h8\"")]
    Malformed(String),
    /// The row is on no board.
    #[error("{0:?} is off the board; rows run from 1 to at most {max}", max = Size::MAX)]
    RowOutOfRange(String),
}

impl Point {
    /// The point at a 1-based `row` and `col`, if both are within 1 to 26.
    #[must_use]
    pub const fn new(row: u8, col: u8) -> Option<Self> {
        let point = Self { row, col };
        if row >= 1 && col >= 1 && Size::MAX.contains(point) { Some(point) } else { None }
    }

    /// The row, from 1 at the bottom.
    #[must_use]
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The column, from 1 on the left.
    #[must_use]
    pub const fn col(self) -> u8 {
        self.col
    }

    /// The column's letter, in lower case.
    #[must_use]
    pub const fn letter(self) -> char {
        (b'a' + self.col - 1) as char
    }

    /// How many steps a chess king needs to reach `other`.
    #[must_use]
    pub fn distance(self, other: Self) -> u8 {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }

    /// The point `rows` up and `cols` to the right, if the largest board has one.
    #[must_use]
    pub fn offset(self, rows: i8, cols: i8) -> Option<Self> {
        Self::new(self.row.checked_add_signed(rows)?, self.col.checked_add_signed(cols)?)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // A game's JSON has a point for each move, and `write!` would be much of its cost.
        let (letter, tens, ones) =
            (self.letter() as u8, b'0' + self.row / 10, b'0' + self.row % 10);
        let name: &[u8] = if self.row < 10 { &[letter, ones] } else { &[letter, tens, ones] };
        f.write_str(str::from_utf8(name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Ignores letter case and surrounding spaces.
impl FromStr for Point {
    type Err = ParsePointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (letter, row) = match text.as_bytes() {
            [letter, ..] if letter.is_ascii_alphabetic() => (letter, &text[1..]),
            _ => return Err(ParsePointError::Malformed(text.to_owned())),
        };
        let digits = row.strip_prefix('-').unwrap_or(row);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(ParsePointError::Malformed(text.to_owned()));
        }
        let col = letter.to_ascii_lowercase() - b'a' + 1;
        row.parse()
            .ok()
            .and_then(|row| Self::new(row, col))
            .ok_or_else(|| ParsePointError::RowOutOfRange(text.to_owned()))
    }
}

/// Reads points that are run together or separated by spaces or commas.
///
/// ```
/// # use gomoku_rules::parse_points;
/// assert_eq!(parse_points("H8i9")?, parse_points("h8, i9")?);
/// # Ok::<(), gomoku_rules::ParsePointError>(())
/// ```
///
/// # Errors
/// Names the first piece that is not a point.
pub fn parse_points(text: &str) -> Result<Vec<Point>, ParsePointError> {
    let mut points = Vec::new();
    for mut word in text.split(|c: char| c.is_whitespace() || c == ',') {
        while !word.is_empty() {
            let end = word
                .as_bytes()
                .windows(2)
                .position(|pair| pair[0].is_ascii_digit() && pair[1].is_ascii_alphabetic())
                .map_or(word.len(), |digit| digit + 1);
            let (point, rest) = word.split_at(end);
            points.push(point.parse()?);
            word = rest;
        }
    }
    Ok(points)
}
