//! Numbers the line windows that the network tells apart.

use std::sync::LazyLock;

use gomoku_rules::Color;

use super::layout::VIEWS;
use crate::pattern::{EMPTY, WALL, Window, stone};

/// How many neighbours on each side the network sees.
pub const REACH: i32 = 4;

pub struct Views {
    /// By window: black's view of it.
    by_window: Box<[u16; 1 << 16]>,
    /// By view: a window that black sees that way.
    pub examples: Vec<Window>,
}

pub static VIEW_TABLE: LazyLock<Views> = LazyLock::new(|| {
    let by_window: Box<[u16]> =
        (0..1 << 16).map(|index| view(Window::from_index(index), Color::Black)).collect();
    let mut examples = vec![Window::from_index(0); VIEWS];
    for (index, &view) in by_window.iter().enumerate().rev() {
        examples[usize::from(view)] = Window::from_index(index);
    }
    Views { by_window: by_window.try_into().expect("there is a view for each u16"), examples }
});

impl Views {
    /// Black's view of `window`.
    pub fn of(&self, window: Window) -> u16 {
        self.by_window[window.index() % (1 << 16)]
    }

    /// White's view of the windows that black sees as `black_view`.
    pub fn opposite(&self, black_view: usize) -> u16 {
        view(self.examples[black_view], Color::White)
    }

    /// Whether the view holds no stone. Its features are zero, so that an empty board's are too.
    #[cfg(feature = "training")]
    pub fn is_bare(&self, view: usize) -> bool {
        let window = self.examples[view];
        [-1, 1].into_iter().all(|sign| arm(window, sign).all(|square| square == EMPTY))
    }
}

/// The squares on one side of the centre, up to the edge.
fn arm(window: Window, sign: i32) -> impl Iterator<Item = u64> {
    (1..=REACH).map(move |steps| window.get(sign * steps, REACH)).take_while(|&at| at != WALL)
}

/// Numbers each arm in bijective base 3, and the two as an unordered pair.
fn view(window: Window, color: Color) -> u16 {
    let digit = |square| 1 + u16::from(square != EMPTY) + u16::from(square == stone(color));
    let [a, b] = [-1, 1].map(|sign| arm(window, sign).fold(0, |number, at| 3 * number + digit(at)));
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
