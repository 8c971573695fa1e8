use gomoku_rules::{Color, Size};

use crate::{
    pattern::{EMPTY, Shapes, Tables, WALL, Window, stone},
    square::Square,
};

/// The low bit of every square of a line.
const LOW_BITS: u64 = 0x5555_5555_5555_5555;

/// Every line of the board as 32 squares of two bits.
///
/// At least six of them are wall, so rotating a line never shows its far end to a window.
#[derive(Clone)]
pub struct Lines {
    size: Size,
    by_direction: [[u64; 64]; 4],
}

/// One line, turned so that a chosen square is at a known place.
#[derive(Clone, Copy)]
pub struct Ray(u64);

impl Lines {
    pub fn new(size: Size) -> Self {
        let mut lines = Self { size, by_direction: [[u64::MAX; 64]; 4] };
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
        Ray(self.by_direction[direction][line]
            .rotate_right(2 * place as u32)
            .rotate_left(2 * Ray::CENTRE))
    }

    /// What a stone of `color` would make on each line of the empty `square`.
    #[inline]
    pub fn shapes(&self, square: Square, color: Color, tables: &Tables) -> Shapes {
        (0..4).fold(Shapes::default(), |shapes, direction| {
            let window = self.ray(square, direction).window(0, tables.reach);
            shapes.with(direction, tables.shapes(window)[color.index()])
        })
    }

    /// The stones, as the referee takes them.
    pub fn stones(&self) -> gomoku_rules::Board {
        let mut board = gomoku_rules::Board::new(self.size);
        for (y, &row) in self.by_direction[0].iter().enumerate().take(self.size.get().into()) {
            for color in Color::ALL {
                for x in places(matching(row, stone(color))) {
                    board.set(Square::from_index(32 * y + x as usize).point(), Some(color));
                }
            }
        }
        board
    }

    fn flip(&mut self, square: Square, bits: u64) {
        for (direction, lines) in self.by_direction.iter_mut().enumerate() {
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
        Self::offsets(matching(self.0, EMPTY) & Self::span(-reach, reach) & !Self::span(0, 0))
    }

    /// The runs of five squares through the chosen one that hold three stones of `color` or more,
    /// and nothing else. Each comes as the offsets of its empty squares.
    #[inline]
    pub fn runs(self, color: Color) -> impl Iterator<Item = impl Iterator<Item = i32>> {
        let own = matching(self.0, stone(color));
        let empty = matching(self.0, EMPTY);
        // A run is counted at its first square, by two full adders.
        let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | c & (a ^ b));
        let (ones, twos) = add(own, own >> 2, own >> 4);
        let (ones, more_twos) = add(ones, own >> 6, own >> 8);
        let (_, three_or_more) = add(ones, twos, more_twos);
        let open = (0..5).fold(Self::span(-4, 0), |open, step| open & (own | empty) >> (2 * step));
        Self::offsets(three_or_more & open)
            .map(move |first| Self::offsets(empty & Self::span(first, first + 4)))
    }

    /// The bits of the squares from one offset to another.
    const fn span(first: i32, last: i32) -> u64 {
        ((4 << (2 * (last - first))) - 1) << (2 * (Self::CENTRE as i32 + first))
    }

    fn offsets(low_bits: u64) -> impl Iterator<Item = i32> {
        places(low_bits).map(|place| place as i32 - Self::CENTRE as i32)
    }
}

/// The low bit of each square of `line` that holds `content`.
const fn matching(line: u64, content: u64) -> u64 {
    let others = line ^ (content * LOW_BITS);
    !(others | others >> 1) & LOW_BITS
}

/// How far along the line each of the squares with these low bits is.
fn places(mut low_bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if low_bits == 0 {
            return None;
        }
        let place = low_bits.trailing_zeros() / 2;
        low_bits &= low_bits - 1;
        Some(place)
    })
}
