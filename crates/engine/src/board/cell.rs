use gomoku_rules::Color;

use crate::pattern::{Cross, Patterns, Shapes, Window};

/// What each colour would make on an empty square.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Cell {
    pub shapes: [Shapes; 2],
    pub crosses: [Cross; 2],
}

impl Cell {
    /// The cell once its line in `direction` has become `window`.
    #[inline]
    pub(super) fn with(self, direction: usize, window: Window, patterns: &Patterns) -> Self {
        let [black, white] = patterns.shapes(window);
        let shapes = [self.shapes[0].with(direction, black), self.shapes[1].with(direction, white)];
        Self {
            shapes,
            crosses: [
                patterns.cross(Color::Black, shapes[0]),
                patterns.cross(Color::White, shapes[1]),
            ],
        }
    }
}
