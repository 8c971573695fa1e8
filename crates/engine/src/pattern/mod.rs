//! What a stone on an empty square would make, looked up from its neighbours.
//!
//! A [`Window`] of one line gives a [`Shape`]. A square's four shapes give a [`Cross`], which has
//! a code for the evaluation and a [`Rank`] for tactics.

mod cross;
mod shape;
mod window;

use std::sync::OnceLock;

pub use cross::{CODES, Cross, Rank, Shapes};
use gomoku_rules::{Color, Rule};
pub use shape::Shape;
pub use window::{EMPTY, WALL, Window, stone};

/// One rule's lookup tables.
pub struct Patterns {
    /// How many neighbours on each side a window holds.
    pub reach: i32,
    /// By window: black's shape in the low half of the byte, white's in the high half.
    shapes: Vec<u8>,
    crosses: [&'static [Cross; 1 << 16]; 2],
}

impl Patterns {
    /// Builds the tables on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<Patterns>; 4] = [const { OnceLock::new() }; 4];
        TABLES[rule as usize].get_or_init(|| {
            // Only freestyle can tell a five without seeing what lies past its ends.
            let reach = if rule == Rule::Freestyle { 4 } else { 5 };
            let [black, white] = Color::ALL.map(|color| shape::classify_all(rule, color, reach));
            let shapes = black.iter().zip(white).map(|(&b, w)| b as u8 | (w as u8) << 4).collect();
            let crosses = Color::ALL.map(|color| cross::table(rule.restricts(color)));
            Self { reach, shapes, crosses }
        })
    }

    /// Each colour's shape in `window`, as [`Shape`] numbers.
    pub fn shapes(&self, window: Window) -> [u16; 2] {
        let both = u16::from(self.shapes[window.index()]);
        [both & 15, both >> 4]
    }

    pub fn cross(&self, color: Color, shapes: Shapes) -> Cross {
        self.crosses[color.index()][shapes.index()]
    }
}
