//! Unbroken runs of stones.

use crate::{Board, Color, Point};

/// One of the four ways a line can lie, as a step in rows and columns.
#[derive(Clone, Copy)]
pub(crate) struct Direction(i8, i8);

impl Direction {
    pub const ALL: [Self; 4] = [Self(0, 1), Self(1, 0), Self(1, 1), Self(-1, 1)];

    pub fn step(self, from: Point, steps: i8) -> Option<Point> {
        from.offset(self.0 * steps, self.1 * steps)
    }
}

/// The stones of one colour that touch a point in one direction, counting the point as theirs.
pub(crate) struct Run {
    origin: Point,
    direction: Direction,
    behind: i8,
    ahead: i8,
}

impl Run {
    pub fn through(board: &Board, origin: Point, direction: Direction, color: Color) -> Self {
        let reach = |sign: i8| {
            let mut stones = 0;
            while direction.step(origin, sign * (stones + 1)).is_some_and(|p| board.has(p, color)) {
                stones += 1;
            }
            stones
        };
        Self { origin, direction, behind: reach(-1), ahead: reach(1) }
    }

    pub fn len(&self) -> i8 {
        self.behind + 1 + self.ahead
    }

    /// The points just past the run: two, or fewer at an edge.
    pub fn ends(&self) -> impl Iterator<Item = Point> {
        [-self.behind - 1, self.ahead + 1]
            .into_iter()
            .filter_map(|steps| self.direction.step(self.origin, steps))
    }

    pub fn points(&self) -> impl Iterator<Item = Point> {
        (-self.behind..=self.ahead).filter_map(|steps| self.direction.step(self.origin, steps))
    }
}
