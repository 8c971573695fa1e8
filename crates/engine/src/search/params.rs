//! Every number that shapes the search tree. Depths are in plies, margins in score points.

use std::sync::LazyLock;

/// The longest line that the search follows.
pub const MAX_PLY: usize = 120;
pub const MAX_DEPTH: u8 = 100;

/// The first window around the previous iteration's score, and the depth from which it is used.
pub const ASPIRATION_WINDOW: i32 = 25;
pub const ASPIRATION_DEPTH: u8 = 5;

/// Per ply: how far above beta a static score may return at once.
pub const FUTILITY_MARGIN: f32 = 55.0;
/// How far below alpha a static score drops to the search by fours: a base, and per ply.
pub const RAZOR_MARGIN: (f32, f32) = (50.0, 50.0);
pub const RAZOR_DEPTH: f32 = 3.5;

/// What the forced reply to a four gives back.
pub const FORCED_REPLY_EXTENSION: f32 = 1.3;
/// The depth from which a move far better than all others is extended, and how far, per ply.
pub const SINGULAR_DEPTH: f32 = 7.0;
pub const SINGULAR_MARGIN: f32 = 3.0;

/// What a node loses for having no stored move.
pub const UNKNOWN_NODE_REDUCTION: f32 = 0.6;
/// What a late move loses at a node that is expected to fail high, and wins back on the main line.
pub const CUT_NODE_REDUCTION: f32 = 1.2;
pub const MAIN_LINE_RELIEF: f32 = 0.8;
/// What a four loses when it only puts off the answer to an open three.
pub const DELAYING_FOUR_REDUCTION: f32 = 1.5;
/// What a late move loses per unit of log-odds that it lies below the most promising one.
pub const PROMISE_REDUCTION: f32 = 0.3;

/// How many fours in a row the search at the leaves tries.
pub const MAX_FOURS: u8 = 12;

/// How many moves a node tries once one of them is known not to lose.
pub fn move_limit(depth: f32, improving: bool) -> usize {
    static LIMITS: LazyLock<[f32; 64]> =
        LazyLock::new(|| std::array::from_fn(|depth| (depth as f32).powf(1.4)));
    let growth = LIMITS[(depth as usize).min(63)];
    (3.0 + if improving { growth } else { growth / 2.0 }) as usize
}

/// What the move in place `number` loses.
pub fn late_move_reduction(depth: f32, number: usize) -> f32 {
    static LOGS: LazyLock<[f32; 64]> =
        LazyLock::new(|| std::array::from_fn(|n| (n.max(1) as f32).ln()));
    0.75 * LOGS[(depth as usize).min(63)] * LOGS[number.min(63)]
}
