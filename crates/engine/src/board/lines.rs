use gomoku_rules::{Color, Size};

use crate::{
    pattern::{EMPTY, WALL, Window, stone},
    square::Square,
};

/// Every line of the board as 32 squares of two bits.
///
/// At least six of them are wall, so rotating a line never shows its far end to a window.
#[derive(Clone)]
pub struct Lines([[u64; 64]; 4]);

/// One line, turned so that a chosen square is at a known place.
#[derive(Clone, Copy)]
pub struct Ray(u64);

impl Lines {
    pub fn new(size: Size) -> Self {
        let mut lines = Self([[u64::MAX; 64]; 4]);
        for point in size.points() {
            lines.flip(point.into(), WALL ^ EMPTY);
        }
        lines
    }

    /// Puts a stone on an empty square, or takes it off again.
    pub fn toggle(&mut self, square: Square, color: Color) {
        self.flip(square, stone(color));
    }

    pub const fn ray(&self, square: Square, direction: usize) -> Ray {
        let (line, place) = locate(square, direction);
        Ray(self.0[direction][line].rotate_right(2 * place as u32).rotate_left(2 * Ray::CENTRE))
    }

    fn flip(&mut self, square: Square, bits: u64) {
        for (direction, lines) in self.0.iter_mut().enumerate() {
            let (line, place) = locate(square, direction);
            lines[line] ^= bits << (2 * place);
        }
    }
}

/// Which line of `direction` holds `square`, and how far along it is.
const fn locate(square: Square, direction: usize) -> (usize, usize) {
    let (x, y) = (square.x(), square.y());
    match direction {
        0 => (y, x),
        1 => (x, y),
        2 => (x + 32 - y, x),
        _ => (x + y, x),
    }
}

impl Ray {
    /// Far enough along for the window of the farthest neighbour.
    const CENTRE: u32 = 10;

    /// The window around the square `offset` from the chosen one.
    pub const fn window(self, offset: i32, reach: i32) -> Window {
        Window::cut(self.0 >> (2 * (Self::CENTRE as i32 + offset - reach)), reach)
    }

    /// The offsets of the empty squares within `reach` of the chosen one, which is left out.
    pub fn vacancies(self, reach: i32) -> impl Iterator<Item = i32> {
        let span = ((1 << (4 * reach + 2)) - 1) << (2 * (Self::CENTRE as i32 - reach));
        let neighbours = span & 0x5555_5555_5555_5555 & !(1 << (2 * Self::CENTRE));
        let mut empty = !(self.0 | self.0 >> 1) & neighbours;
        std::iter::from_fn(move || {
            let place = (empty != 0).then(|| empty.trailing_zeros() / 2)?;
            empty &= empty - 1;
            Some(place as i32 - Self::CENTRE as i32)
        })
    }
}
