//! Puzzles as bytes, one after another, so that more can be appended.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | The id, low byte first |
//! | 5 | The rule, the size, the side to move, the goal and the moves |
//! | 2 | The rating, low byte first |
//! | 2 | How many stones black has, and white |
//! | 1 for each stone | Its row and its column, in four bits each |

use gomoku_rules::{Color, Point, Position, Setup, Size, Start};

use crate::{Goal, Puzzle, PuzzleId, search::grid};

/// Bytes that are not puzzles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("puzzle {0} is damaged")]
#[non_exhaustive]
pub struct DecodeError(usize);

/// The bytes of `puzzles`.
#[must_use]
#[expect(clippy::cast_possible_truncation, reason = "a board has at most 225 stones")]
pub fn encode(puzzles: &[Puzzle]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for puzzle in puzzles {
        let Start { rule, size, first, setup } = &puzzle.start;
        bytes.extend(puzzle.id.0.to_le_bytes());
        bytes.extend([*rule as u8, size.get(), *first as u8, puzzle.goal as u8, puzzle.moves]);
        bytes.extend(puzzle.rating.to_le_bytes());
        bytes.extend([setup.black.len() as u8, setup.white.len() as u8]);
        let stones = setup.black.iter().chain(&setup.white);
        bytes.extend(stones.map(|point| point.row() << 4 | point.col()));
    }
    bytes
}

/// The puzzles that [`encode`] wrote.
///
/// # Errors
/// Names the first puzzle that is cut short, has no valid position or has another's id. Its goal is
/// taken on trust.
pub fn decode(bytes: &[u8]) -> Result<Vec<Puzzle>, DecodeError> {
    let puzzles = parse(bytes)?;
    match puzzles.iter().position(|puzzle| !is_sound(puzzle)) {
        Some(place) => Err(DecodeError(place + 1)),
        None => Ok(puzzles),
    }
}

fn is_sound(puzzle: &Puzzle) -> bool {
    let position = Position::from_start(puzzle.start.clone());
    position.is_ok_and(|position| PuzzleId::from(&position) == puzzle.id)
}

/// For bytes that [`decode`] is known to accept. Its checks are nearly all of its work.
pub(crate) fn parse(mut bytes: &[u8]) -> Result<Vec<Puzzle>, DecodeError> {
    let mut puzzles = Vec::new();
    while !bytes.is_empty() {
        puzzles.push(take_puzzle(&mut bytes).ok_or(DecodeError(puzzles.len() + 1))?);
    }
    Ok(puzzles)
}

fn take_puzzle(bytes: &mut &[u8]) -> Option<Puzzle> {
    let id = PuzzleId(u32::from_le_bytes(take(bytes)?));
    let [rule, size, first, goal, moves] = take(bytes)?;
    let rating = u16::from_le_bytes(take(bytes)?);
    let [black, white] = take(bytes)?;
    if size > grid::SIDE || moves == 0 {
        return None;
    }
    let start = Start {
        rule: *Puzzle::RULES.get(usize::from(rule))?,
        size: Size::new(size).ok()?,
        first: *Color::ALL.get(usize::from(first))?,
        setup: Setup { black: take_points(bytes, black)?, white: take_points(bytes, white)? },
    };
    Some(Puzzle { id, start, goal: *Goal::ALL.get(usize::from(goal))?, moves, rating })
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

fn take_points(bytes: &mut &[u8], count: u8) -> Option<Vec<Point>> {
    let points = bytes.split_off(..usize::from(count))?;
    points.iter().map(|byte| Point::new(byte >> 4, byte & 15)).collect()
}
