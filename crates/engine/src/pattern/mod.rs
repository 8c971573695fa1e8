//! What a stone on an empty square would make, looked up from its neighbours.
//!
//! A [`Window`] of one line gives a [`Shape`]. A square's four shapes give a [`Pattern`], which has
//! a code for the evaluation and a [`Threat`] for tactics.

mod shape;
mod threat;
mod window;

use std::sync::OnceLock;

use gomoku_rules::{Color, Rule};
pub use shape::Shape;
use threat::PatternTable;
pub use threat::{CODES, Pattern, Shapes, Threat};
pub use window::{EMPTY, WALL, Window, stone};

/// One rule's lookup tables.
pub struct Tables {
    /// How many neighbours on each side a window holds.
    pub reach: i32,
    /// By window: black's shape in the low half of the byte, white's in the high half.
    shapes: Vec<u8>,
    patterns: [PatternTable; 2],
}

impl Tables {
    /// Builds the tables on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Tables>; 4] = [const { OnceLock::new() }; 4];
        TABLES[rule as usize].get_or_init(|| {
            // Only freestyle can tell a five without seeing what lies past its ends.
            let reach = if rule == Rule::Freestyle { 4 } else { 5 };
            let [black, white] = Color::ALL.map(|color| shape::classify_all(rule, color, reach));
            let shapes = black.iter().zip(white).map(|(&b, w)| b as u8 | (w as u8) << 4).collect();
            let patterns = Color::ALL.map(|color| PatternTable::of(rule.restricts(color)));
            Self { reach, shapes, patterns }
        })
    }

    /// Each colour's shape in `window`, as [`Shape`] numbers.
    pub fn shapes(&self, window: Window) -> [u16; 2] {
        let both = u16::from(self.shapes[window.index()]);
        [both & 15, both >> 4]
    }

    pub fn pattern(&self, color: Color, shapes: Shapes) -> Pattern {
        self.patterns[color.index()].get(shapes)
    }

    /// Whether renju may forbid `color` a square with this pattern.
    pub const fn may_be_forbidden(&self, color: Color, pattern: Pattern) -> bool {
        self.patterns[color.index()].may_be_forbidden(pattern)
    }
}
