//! Black's forbidden points in renju.

mod shape;

use std::fmt;

use shape::{Counts, SHAPES, Shape, ShapeTable};

use crate::{
    Board,
    Color::Black,
    Point,
    line::Direction::{self, Across, Falling, Rising, Up},
};

/// A shape that black may not make in renju, unless the same stone makes five.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours at once, on one line or two.
    DoubleFour,
    /// Two threes at once. A three counts only if it can become an open four by a move that is
    /// itself allowed and does not make five.
    DoubleThree,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "an overline",
            Self::DoubleFour => "a double four",
            Self::DoubleThree => "a double three",
        })
    }
}

/// How many seeming double threes are looked into for one point. Any more count as allowed moves.
///
/// Each can depend on several others, so on a patterned board there would be millions. The hardest
/// published positions have five.
const MAX_DOUBLE_THREES: u8 = 32;

/// The foul that a black stone on the vacant `point` would be.
pub(crate) fn foul(board: &Board, point: Point) -> Option<Foul> {
    let stone = Stone::new(board, point, &SHAPES);
    match stone.first_look() {
        FirstLook::Five | FirstLook::Allowed => None,
        FirstLook::Forbidden(foul) => Some(foul),
        FirstLook::SeemingDoubleThree => {
            Search::new(board).is_double_three(&stone).then_some(Foul::DoubleThree)
        }
    }
}

/// A black stone that might be played, with what it would make in each direction.
struct Stone {
    point: Point,
    shapes: [&'static Shape; 4],
    total: Counts,
}

/// What a stone's own four lines say about it.
enum FirstLook {
    Five,
    Allowed,
    Forbidden(Foul),
    /// It is forbidden if two of its threes are real, which depends on other points.
    SeemingDoubleThree,
}

impl Stone {
    fn new(board: &Board, point: Point, table: &'static ShapeTable) -> Self {
        let shape =
            |along| table.get(board.line(point, along, Black), board.vacant_line(point, along));
        // Written out, so that each direction gets its own arithmetic.
        let shapes = [shape(Across), shape(Up), shape(Rising), shape(Falling)];
        let mut total = Counts::default();
        for shape in shapes {
            total += shape.counts;
        }
        Self { point, shapes, total }
    }

    const fn first_look(&self) -> FirstLook {
        match self.total {
            Counts { fives: 1.., .. } => FirstLook::Five,
            Counts { overlines: 1.., .. } => FirstLook::Forbidden(Foul::Overline),
            Counts { fours: 2.., .. } => FirstLook::Forbidden(Foul::DoubleFour),
            Counts { seeming_threes: 2.., .. } => FirstLook::SeemingDoubleThree,
            _ => FirstLook::Allowed,
        }
    }
}

/// The recursion that tells real threes from seeming ones, on a board of its own.
///
/// Where the allowance runs out, the answer depends on the order in which points are tried. Stored
/// games are replayed under these rules, so that order must not change.
struct Search {
    board: Board,
    table: &'static ShapeTable,
    /// How many more seeming double threes may be looked into.
    allowance: u8,
}

impl Search {
    fn new(board: &Board) -> Self {
        Self { board: board.clone(), table: &SHAPES, allowance: MAX_DOUBLE_THREES }
    }

    /// Whether two of the stone's seeming threes are real.
    fn is_double_three(&mut self, stone: &Stone) -> bool {
        if self.allowance == 0 {
            return false;
        }
        self.allowance -= 1;

        self.board.toggle(stone.point, Black);
        let mut missing = 2;
        let mut untried = stone.total.seeming_threes;
        for (direction, shape) in Direction::ALL.into_iter().zip(stone.shapes).rev() {
            if shape.counts.seeming_threes == 0 {
                continue;
            }
            let mut open_fours = shape.open_fours.iter().flatten();
            if open_fours.any(|&steps| self.allows(stone, direction, steps)) {
                missing -= 1;
            }
            untried -= 1;
            if missing == 0 || untried < missing {
                break;
            }
        }
        self.board.toggle(stone.point, Black);
        missing == 0
    }

    /// Whether black may make an open four `steps` from `three`, without making five.
    fn allows(&mut self, three: &Stone, direction: Direction, steps: i8) -> bool {
        let point = direction.step(three.point, steps).expect("a vacant point is on the board");
        let stone = Stone::new(&self.board, point, self.table);
        match stone.first_look() {
            FirstLook::Allowed => true,
            FirstLook::Five | FirstLook::Forbidden(_) => false,
            FirstLook::SeemingDoubleThree => !self.is_double_three(&stone),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Size;

    #[test]
    fn a_patterned_board_uses_up_the_allowance_and_keeps_its_plain_fouls() {
        let mut board = Board::new(Size::MAX);
        for point in Size::MAX.points().filter(|point| point.col() % 9 >= 7) {
            board.set(point, Some(Black));
        }
        let uses_it_up = |point| {
            let stone = Stone::new(&board, point, &SHAPES);
            let mut search = Search::new(&board);
            if matches!(stone.first_look(), FirstLook::SeemingDoubleThree) {
                search.is_double_three(&stone);
            }
            search.allowance == 0
        };
        assert!(board.vacancies().any(uses_it_up));

        let gap = Point::new(13, 7).expect("a point");
        board.set(gap, None);
        assert_eq!(foul(&board, gap), Some(Foul::Overline));
    }
}
