//! The window, the depth and the place in the tree of one node of the search.

use crate::square::Square;

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: i32,
    pub beta: i32,
    pub depth: f32,
    pub ply: usize,
    /// The move that led here, unless this is the root.
    pub last_move: Square,
    /// Whether a fail high is expected.
    pub is_cut: bool,
    /// A move to leave out, to see whether it is singular.
    pub excluded: Option<Square>,
}

impl Node {
    pub fn root(alpha: i32, beta: i32, depth: f32) -> Self {
        Self {
            alpha,
            beta,
            depth,
            ply: 0,
            last_move: Square::default(),
            is_cut: false,
            excluded: None,
        }
    }

    /// Whether the node may be on the principal variation (PV).
    pub const fn is_pv(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The node after a move on `square`, with the whole window.
    pub const fn child(&self, square: Square, depth: f32) -> Self {
        Self {
            alpha: -self.beta,
            beta: -self.alpha,
            depth,
            ply: self.ply + 1,
            last_move: square,
            is_cut: !self.is_pv() && !self.is_cut,
            excluded: None,
        }
    }

    /// The same, asked only whether the move beats alpha.
    pub const fn zero_window_child(&self, square: Square, depth: f32, is_cut: bool) -> Self {
        Self { alpha: -self.alpha - 1, is_cut, ..self.child(square, depth) }
    }
}
