//! The turns and mirrors of the grid.

use crate::Point;

/// Rows up and columns to the right.
pub(crate) type Offset = (i16, i16);

/// How far `point` is from `origin`.
pub(crate) fn offset(origin: Point, point: Point) -> Offset {
    let rows = i16::from(point.row()) - i16::from(origin.row());
    let cols = i16::from(point.col()) - i16::from(origin.col());
    (rows, cols)
}

/// The eight ways to turn or mirror an offset, beginning with the one that leaves it alone.
pub(crate) const ORIENTATIONS: [fn(Offset) -> Offset; 8] = [
    |(rows, cols)| (rows, cols),
    |(rows, cols)| (cols, -rows),
    |(rows, cols)| (-rows, -cols),
    |(rows, cols)| (-cols, rows),
    |(rows, cols)| (rows, -cols),
    |(rows, cols)| (cols, rows),
    |(rows, cols)| (-rows, cols),
    |(rows, cols)| (-cols, -rows),
];
