//! Zobrist hashing: a position's hash is the exclusive or of a key for each stone.

use gomoku_rules::{Color, Rule, Size};

use crate::square::Square;

/// The hash of the empty board.
pub fn empty_key(rule: Rule, size: Size) -> u64 {
    mix(u64::from(size.get()) << 32 | (rule as u64) << 16)
}

/// What a stone does to a position's hash.
pub const fn stone_key(square: Square, color: Color) -> u64 {
    mix((2 * square.index() + color.index()) as u64)
}

/// The hash of `stones` with `turn` to move.
pub const fn with_turn(stones: u64, turn: Color) -> u64 {
    if matches!(turn, Color::Black) { stones } else { !stones }
}

/// The SplitMix64 finaliser, which stands in for a table of random keys.
pub const fn mix(seed: u64) -> u64 {
    let mut bits = (seed + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
