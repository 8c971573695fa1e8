//! Stones, and how near each window is to a five.

use gomoku_rules::{Color, Position, Rule};

use super::grid::{self, Cell, Cells, GRID, Grid, Window, Windows};

/// A board that is copied for each move, so that nothing needs undoing.
#[derive(Clone)]
pub struct Board {
    grid: &'static Grid,
    /// By colour: whether six in a row is no win.
    needs_exactly_five: [bool; 2],
    pub stones: [Cells; 2],
    pub vacant: Cells,
    /// By colour, and by how many of its stones they hold: the windows that it can still win in.
    live: [[Windows; 5]; 2],
}

impl Board {
    /// The board of a position that is no larger than the grid, under any rule but caro.
    pub fn new(position: &Position) -> Self {
        let grid = &*GRID;
        let vacant: Cells = position.size().points().map(grid::cell).collect();
        let fits = |&window: &usize| (grid.windows[window].cells - vacant).is_empty();
        let mut live = [Windows::EMPTY; 5];
        live[0] = (0..grid.windows.len()).filter(fits).collect();

        let rule = position.rule();
        let mut board = Self {
            grid,
            needs_exactly_five: Color::ALL
                .map(|color| rule == Rule::Standard || rule.restricts(color)),
            stones: [Cells::EMPTY; 2],
            vacant,
            live: [live; 2],
        };
        for (point, color) in position.board().stones() {
            board.place(grid::cell(point), color);
        }
        board
    }

    pub fn place(&mut self, cell: Cell, color: Color) {
        self.stones[color.index()].insert(cell);
        self.vacant.remove(cell);

        let through = self.grid.through[cell];
        let mut moved_or_dead = through;
        if self.needs_exactly_five[color.index()] {
            moved_or_dead = through | self.grid.beside[cell];
        }
        let own = &mut self.live[color.index()];
        for stones in (1..5).rev() {
            own[stones] = (own[stones] - moved_or_dead) | (own[stones - 1] & through);
        }
        own[0] = own[0] - moved_or_dead;
        for windows in &mut self.live[(!color).index()] {
            *windows = *windows - through;
        }
    }

    /// The live windows that hold this many stones of `color`.
    pub fn windows(&self, color: Color, stones: usize) -> impl Iterator<Item = &'static Window> {
        self.look_up(self.live[color.index()][stones])
    }

    /// Those of [`windows`](Self::windows) that `cell` lies in.
    pub fn windows_through(
        &self,
        cell: Cell,
        color: Color,
        stones: usize,
    ) -> impl Iterator<Item = &'static Window> {
        self.look_up(self.live[color.index()][stones] & self.grid.through[cell])
    }

    fn look_up(&self, windows: Windows) -> impl Iterator<Item = &'static Window> + use<> {
        let grid = self.grid;
        windows.into_iter().map(move |window| &grid.windows[window])
    }

    /// The vacant cells of these windows.
    pub fn gaps(&self, windows: impl Iterator<Item = &'static Window>) -> Cells {
        windows.fold(Cells::EMPTY, |cells, window| cells | window.cells) & self.vacant
    }

    /// Where `color` would make five.
    pub fn fives(&self, color: Color) -> Cells {
        // This is asked at every node, and there are seldom any.
        if self.live[color.index()][4].is_empty() {
            return Cells::EMPTY;
        }
        self.gaps(self.windows(color, 4))
    }

    /// Where `color` would make a four, forbidden or not.
    pub fn fours(&self, color: Color) -> Cells {
        self.gaps(self.windows(color, 3))
    }

    /// The fives that `color` would threaten with a four on `cell`.
    pub fn fives_after(&self, cell: Cell, color: Color) -> Cells {
        self.gaps(self.windows_through(cell, color, 3)) - Cells::of(cell)
    }

    /// Where `color` would threaten two fives, with an open four or a double four, forbidden or not.
    pub fn double_threats(&self, color: Color) -> impl Iterator<Item = Cell> {
        let mut once = Cells::EMPTY;
        let mut twice = Cells::EMPTY;
        for window in self.windows(color, 3) {
            twice = twice | (once & window.cells);
            once = once | window.cells;
        }
        let crossings = (twice & self.vacant).into_iter();
        crossings.filter(move |&cell| self.fives_after(cell, color).len() >= 2)
    }

    /// Whether a black stone on `cell` would have three in a window in two directions. Whether that
    /// is a double three can hang on stones anywhere on the board.
    pub fn may_be_double_three(&self, cell: Cell) -> bool {
        let mut directions = self.windows_through(cell, Color::Black, 2).map(|w| w.direction);
        directions.next().is_some_and(|first| directions.any(|other| other != first))
    }
}
