//! The cells of a 15 by 15 board, and its windows: the runs of five cells that a five could fill.

use std::sync::LazyLock;

use gomoku_rules::Point;

use super::bits::BitSet;

pub const SIDE: u8 = 15;
pub const CELLS: usize = SIDE as usize * SIDE as usize;
/// The step in rows and columns along each way that a line can lie.
const DIRECTIONS: [(i8, i8); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A point's place, counted row by row from `a1`.
pub type Cell = usize;
pub type Cells = BitSet<4>;
/// Places in [`Grid::windows`], which has 572.
pub type Windows = BitSet<9>;

pub fn cell(point: Point) -> Cell {
    usize::from(point.row() - 1) * usize::from(SIDE) + usize::from(point.col() - 1)
}

pub fn point(cell: Cell) -> Point {
    let point = u8::try_from(cell).ok().and_then(|at| Point::new(at / SIDE + 1, at % SIDE + 1));
    point.expect("a cell is on the board")
}

pub struct Window {
    pub cells: Cells,
    /// The same cells, for quick iteration.
    pub run: [Cell; 5],
    pub direction: usize,
}

pub struct Grid {
    pub windows: Vec<Window>,
    /// By cell: the windows that it lies in.
    pub through: [Windows; CELLS],
    /// By cell: the windows that it would lengthen to six.
    pub beside: [Windows; CELLS],
}

pub static GRID: LazyLock<Grid> = LazyLock::new(Grid::new);

impl Grid {
    fn new() -> Self {
        let none = [Windows::EMPTY; CELLS];
        let mut grid = Self { windows: Vec::new(), through: none, beside: none };
        for (direction, (rows, cols)) in DIRECTIONS.into_iter().enumerate() {
            for start in (0..CELLS).map(point) {
                let step = |steps: i8| {
                    let reached = start.offset(rows * steps, cols * steps)?;
                    (reached.row() <= SIDE && reached.col() <= SIDE).then(|| cell(reached))
                };
                let on_the_board: Vec<_> = (0..5).filter_map(step).collect();
                let Ok(run) = <[Cell; 5]>::try_from(on_the_board) else { continue };

                let index = grid.windows.len();
                for cell in run {
                    grid.through[cell].insert(index);
                }
                for cell in [-1, 5].into_iter().filter_map(step) {
                    grid.beside[cell].insert(index);
                }
                grid.windows.push(Window { cells: run.into_iter().collect(), run, direction });
            }
        }
        grid
    }
}
