use std::{fmt, iter, sync::OnceLock};

use crate::{
    Color, Point, Size,
    line::{Direction, Line},
};

/// How many diagonals the largest board has in one direction. It has fewer rows and columns.
const MAX_LINES: usize = 2 * Size::MAX.get() as usize - 1;

/// Stones on a grid, in any arrangement. [`Position`](crate::Position) keeps one legal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Every point is here once for each direction, so that any line is read in one piece.
    lines: Box<[[LineBits; MAX_LINES]; 4]>,
}

/// A bit for each point of one line. A point that is off the board is in none of the sets.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct LineBits {
    stones: [u32; 2],
    vacant: u32,
}

/// Where a point is kept among the lines of one direction.
struct Slot {
    line: usize,
    bit: u8,
}

impl Slot {
    fn of(point: Point, direction: Direction) -> Self {
        let (row, col) = (point.row(), point.col());
        let (line, bit) = match direction {
            Direction::Across => (row - 1, col),
            Direction::Up => (col - 1, row),
            Direction::Rising => (Size::MAX.get() - 1 + row - col, col),
            Direction::Falling => (row + col - 2, col),
        };
        Self { line: line.into(), bit }
    }
}

impl Board {
    /// An empty board.
    #[must_use]
    pub fn new(size: Size) -> Self {
        // Copying an empty board is many times quicker than laying one out.
        static EMPTY: [OnceLock<Board>; Size::MAX.get() as usize + 1] =
            [const { OnceLock::new() }; _];
        EMPTY[usize::from(size.get())].get_or_init(|| Self::lay_out(size)).clone()
    }

    fn lay_out(size: Size) -> Self {
        let mut lines = Box::new([[LineBits::default(); MAX_LINES]; 4]);
        for point in size.points() {
            for direction in Direction::ALL {
                let Slot { line, bit } = Slot::of(point, direction);
                lines[direction as usize][line].vacant |= 1 << bit;
            }
        }
        Self { size, lines }
    }

    /// The side length.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`. There is none off the board.
    #[must_use]
    pub fn get(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.line(point, Direction::Across, color).has(0))
    }

    /// Whether `point` is on the board and holds no stone.
    #[must_use]
    pub fn is_vacant(&self, point: Point) -> bool {
        self.vacant_line(point, Direction::Across).has(0)
    }

    /// Puts a stone on `point`, or clears it.
    ///
    /// # Panics
    /// If `point` is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        assert!(self.size.contains(point), "{point} is off a board of size {}", self.size);
        if let Some(old) = self.get(point) {
            self.toggle(point, old);
        }
        if let Some(new) = stone {
            self.toggle(point, new);
        }
    }

    /// Every stone, row by row from `a1`.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// Every point without a stone, row by row from `a1`.
    pub fn vacancies(&self) -> impl Iterator<Item = Point> {
        let rows = (1..).zip(&self.lines[Direction::Across as usize]);
        rows.flat_map(|(row, bits)| {
            set_bits(bits.vacant).filter_map(move |col| Point::new(row, col))
        })
    }

    /// Puts a stone of `color` on a vacant point, or lifts the one that is there.
    pub(crate) fn toggle(&mut self, point: Point, color: Color) {
        for direction in Direction::ALL {
            let Slot { line, bit } = Slot::of(point, direction);
            let bits = &mut self.lines[direction as usize][line];
            bits.stones[color.index()] ^= 1 << bit;
            bits.vacant ^= 1 << bit;
        }
    }

    /// The stones of `color` on the line through `origin`.
    pub(crate) fn line(&self, origin: Point, direction: Direction, color: Color) -> Line {
        let Slot { line, bit } = Slot::of(origin, direction);
        Line::new(self.lines[direction as usize][line].stones[color.index()], bit)
    }

    /// The vacant points on the line through `origin`.
    pub(crate) fn vacant_line(&self, origin: Point, direction: Direction) -> Line {
        let Slot { line, bit } = Slot::of(origin, direction);
        Line::new(self.lines[direction as usize][line].vacant, bit)
    }
}

/// The place of each set bit, from the lowest.
fn set_bits(mut bits: u32) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits ^= 1 << lowest;
        lowest.try_into().ok()
    })
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entry(&"size", &self.size).entries(self.stones()).finish()
    }
}
