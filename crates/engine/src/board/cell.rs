use gomoku_rules::Color;

use crate::pattern::{Pattern, Shapes, Tables, Window};

/// What each colour would make on an empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[repr(align(8))]
pub struct Cell {
    pub shapes: [Shapes; 2],
    pub patterns: [Pattern; 2],
}

impl Cell {
    /// The cell once its line in `direction` has become `window`.
    #[inline]
    pub(super) fn with(self, direction: usize, window: Window, tables: &Tables) -> Self {
        let [black, white] = tables.shapes(window);
        let shapes = [self.shapes[0].with(direction, black), self.shapes[1].with(direction, white)];
        Self {
            shapes,
            patterns: [
                tables.pattern(Color::Black, shapes[0]),
                tables.pattern(Color::White, shapes[1]),
            ],
        }
    }
}
