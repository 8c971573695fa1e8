//! The turns and mirrors of the grid.

use crate::{Board, Point, Size};

/// Rows up and columns to the right.
type Offset = (i16, i16);

/// The eight ways to turn or mirror an offset, beginning with the one that leaves it alone.
const ORIENTATIONS: [fn(Offset) -> Offset; 8] = [
    |(rows, cols)| (rows, cols),
    |(rows, cols)| (cols, -rows),
    |(rows, cols)| (-rows, -cols),
    |(rows, cols)| (-cols, rows),
    |(rows, cols)| (rows, -cols),
    |(rows, cols)| (cols, rows),
    |(rows, cols)| (-rows, cols),
    |(rows, cols)| (-cols, -rows),
];

impl Size {
    /// Where each of the board's eight turns and mirrors takes `point`, always in the same order and
    /// beginning with the point itself.
    ///
    /// # Panics
    /// If `point` is off the board.
    #[must_use]
    pub fn images(self, point: Point) -> [Point; 8] {
        assert!(self.contains(point), "{point} is off a board of size {self}");
        // Doubled, since the middle of an even side lies between two points.
        let middle = i16::from(self.get()) + 1;
        let (row, col) = coordinates(point);
        ORIENTATIONS.map(|orient| {
            let (rows, cols) = orient((2 * row - middle, 2 * col - middle));
            let image = (middle.midpoint(rows), middle.midpoint(cols));
            point_at(image).expect("the board is its own image")
        })
    }
}

/// The turns and mirrors that leave an arrangement of stones as it is, colour for colour.
///
/// They are about any centre, and ignore the board's edges.
///
/// ```
/// # use gomoku_rules::*;
/// let mut position = Position::new(Rule::Renju, Size::default());
/// for point in parse_points("h8 i9 i8 h9")? {
///     position.play(point)?;
/// }
/// let twins: Vec<_> = Symmetries::of(position.board()).twins("g8".parse()?).collect();
/// assert_eq!(twins, parse_points("j8")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Symmetries {
    size: Size,
    isometries: Vec<Isometry>,
}

/// A turn or mirror about the origin of the coordinates, and then a shift.
#[derive(Debug, Clone, Copy)]
struct Isometry {
    orient: fn(Offset) -> Offset,
    shift: Offset,
}

impl Symmetries {
    /// Those of the stones on `board`. An empty board is given none.
    #[must_use]
    pub fn of(board: &Board) -> Self {
        let stones: Vec<_> = board.stones().collect();
        let keeps_the_stones = |isometry: &Isometry| {
            stones.iter().all(|&(point, color)| {
                isometry.apply(point).is_some_and(|image| board.get(image) == Some(color))
            })
        };
        let places = || stones.iter().map(|&(point, _)| coordinates(point));
        // The only shift that can work brings the lowest of the turned stones to the lowest stone.
        let with_shift = |&orient: &fn(Offset) -> Offset| {
            let from = places().map(orient).min()?;
            let to = places().min()?;
            Some(Isometry { orient, shift: (to.0 - from.0, to.1 - from.1) })
        };
        let isometries = ORIENTATIONS[1..].iter().filter_map(with_shift).filter(keeps_the_stones);
        Self { size: board.size(), isometries: isometries.collect() }
    }

    /// The other points of the board that `point` is symmetric to. One may be given more than once.
    pub fn twins(&self, point: Point) -> impl Iterator<Item = Point> {
        let images = self.isometries.iter().filter_map(move |isometry| isometry.apply(point));
        images.filter(move |&image| image != point && self.size.contains(image))
    }
}

impl Isometry {
    fn apply(self, point: Point) -> Option<Point> {
        let (row, col) = (self.orient)(coordinates(point));
        point_at((row + self.shift.0, col + self.shift.1))
    }
}

fn coordinates(point: Point) -> Offset {
    (point.row().into(), point.col().into())
}

fn point_at((row, col): Offset) -> Option<Point> {
    Point::new(row.try_into().ok()?, col.try_into().ok()?)
}
