//! The network's input features: a number for each line window that it tells apart.

use std::sync::LazyLock;

use gomoku_rules::Color;

use super::layout::FEATURES;
use crate::pattern::{EMPTY, WALL, Window, stone};

/// How many neighbours on each side the network sees.
pub const REACH: i32 = 4;

pub struct FeatureTable {
    /// By window: black's feature of it.
    by_window: Box<[u16; 1 << 16]>,
    /// By feature: a window that black sees that way.
    pub examples: Vec<Window>,
}

pub static FEATURE_TABLE: LazyLock<FeatureTable> = LazyLock::new(|| {
    let by_window: Box<[u16]> =
        (0..1 << 16).map(|index| feature(Window::from_index(index), Color::Black)).collect();
    let mut examples = vec![Window::from_index(0); FEATURES];
    for (index, &feature) in by_window.iter().enumerate().rev() {
        examples[usize::from(feature)] = Window::from_index(index);
    }
    FeatureTable {
        by_window: by_window.try_into().expect("there is a feature for each u16"),
        examples,
    }
});

impl FeatureTable {
    /// Black's feature for `window`.
    pub fn of(&self, window: Window) -> u16 {
        self.by_window[window.index() % (1 << 16)]
    }

    /// White's feature for the windows that black sees as `black_feature`.
    pub fn opposite(&self, black_feature: usize) -> u16 {
        feature(self.examples[black_feature], Color::White)
    }

    /// Whether the feature holds no stone. Its embedding is zero, so that an empty board's are too.
    #[cfg(feature = "training")]
    pub fn is_bare(&self, feature: usize) -> bool {
        let window = self.examples[feature];
        [-1, 1].into_iter().all(|sign| arm(window, sign).all(|square| square == EMPTY))
    }
}

/// The squares on one side of the centre, up to the edge.
fn arm(window: Window, sign: i32) -> impl Iterator<Item = u64> {
    (1..=REACH).map(move |steps| window.get(sign * steps, REACH)).take_while(|&at| at != WALL)
}

/// Numbers each arm in bijective base 3, and the two as an unordered pair.
fn feature(window: Window, color: Color) -> u16 {
    let digit = |square| 1 + u16::from(square != EMPTY) + u16::from(square == stone(color));
    let [a, b] = [-1, 1].map(|sign| arm(window, sign).fold(0, |number, at| 3 * number + digit(at)));
    a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
