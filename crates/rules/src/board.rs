use std::fmt;

use crate::{Color, Point, Size};

/// Stones on a grid, in any arrangement. [`Position`](crate::Position) keeps one legal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// For each colour and row, a bit per column.
    rows: [[u32; Size::MAX.get() as usize]; 2],
}

impl Board {
    /// An empty board.
    #[must_use]
    pub fn new(size: Size) -> Self {
        Self { size, rows: Default::default() }
    }

    /// The side length.
    #[must_use]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The stone on `point`. There is none off the board.
    #[must_use]
    pub fn get(&self, point: Point) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.has(point, color))
    }

    /// Whether `point` is on the board and holds no stone.
    #[must_use]
    pub fn is_vacant(&self, point: Point) -> bool {
        self.size.contains(point) && self.get(point).is_none()
    }

    /// Puts a stone on `point`, or clears it.
    ///
    /// # Panics
    /// If `point` is off the board.
    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        assert!(self.size.contains(point), "{point} is off a board of size {}", self.size);
        for color in Color::ALL {
            let row = &mut self.rows[color.index()][usize::from(point.row() - 1)];
            *row &= !(1 << point.col());
            *row |= u32::from(stone == Some(color)) << point.col();
        }
    }

    /// Every stone, row by row from `a1`.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.size.points().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// Every point without a stone, row by row from `a1`.
    pub fn vacancies(&self) -> impl Iterator<Item = Point> {
        self.size.points().filter(|&point| self.get(point).is_none())
    }

    pub(crate) fn has(&self, point: Point, color: Color) -> bool {
        self.rows[color.index()][usize::from(point.row() - 1)] >> point.col() & 1 == 1
    }

    pub(crate) fn with(&self, point: Point, color: Color) -> Self {
        let mut board = self.clone();
        board.set(point, Some(color));
        board
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entry(&"size", &self.size).entries(self.stones()).finish()
    }
}
