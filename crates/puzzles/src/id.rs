use std::{fmt, str::FromStr};

use gomoku_rules::{Point, Position};

/// A hash of a puzzle's stones, written as eight hexadecimal digits.
///
/// Turning, mirroring or shifting the stones, or swapping the colours, gives the same id. So a set
/// without two equal ids has no two puzzles that are alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PuzzleId(pub(crate) u32);

/// Text that is not a puzzle's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("a puzzle's id is eight hexadecimal digits in lower case")]
#[non_exhaustive]
pub struct ParseIdError;

impl From<&Position> for PuzzleId {
    fn from(position: &Position) -> Self {
        let side = |(point, color)| (point, color != position.turn());
        let stones: Vec<_> = position.board().stones().map(side).collect();
        let canonical = (0..8).map(|symmetry| image(&stones, symmetry)).min().unwrap_or_default();
        Self(fnv1a(canonical.into_iter().flatten()))
    }
}

/// Each stone's side, row and column under one of the eight symmetries, shifted into the corner.
fn image(stones: &[(Point, bool)], symmetry: u8) -> Vec<[u8; 3]> {
    let mirror = |line: u8, bit: u8| if symmetry & bit == 0 { line } else { u8::MAX - line };
    let turn = |&(point, is_defenders): &(Point, bool)| {
        let side = u8::from(is_defenders);
        let (row, col) = (mirror(point.row(), 1), mirror(point.col(), 2));
        if symmetry & 4 == 0 { [side, row, col] } else { [side, col, row] }
    };
    let mut stones: Vec<_> = stones.iter().map(turn).collect();
    for axis in [1, 2] {
        let margin = stones.iter().map(|stone| stone[axis]).min().unwrap_or_default();
        for stone in &mut stones {
            stone[axis] -= margin;
        }
    }
    stones.sort_unstable();
    stones
}

/// A hash that no new version of Rust or of a library can change.
fn fnv1a(bytes: impl Iterator<Item = u8>) -> u32 {
    bytes.fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

impl FromStr for PuzzleId {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        let id = u32::from_str_radix(text, 16).map(Self).map_err(|_| ParseIdError)?;
        if id.to_string() == text { Ok(id) } else { Err(ParseIdError) }
    }
}
