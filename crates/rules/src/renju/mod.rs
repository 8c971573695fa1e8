//! Black's forbidden points in renju.

use std::fmt;

use crate::{
    Board,
    Color::Black,
    Point,
    line::{Direction, Run},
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
    let mut allowance = MAX_DOUBLE_THREES;
    foul_within(board, point, &mut allowance)
}

fn foul_within(board: &Board, point: Point, allowance: &mut u8) -> Option<Foul> {
    if !has_stones_for_a_foul(board, point) || makes_five(board, point) {
        return None;
    }
    let lines = Direction::ALL.into_iter();
    if lines.clone().any(|direction| Run::through(board, point, direction, Black).len() > 5) {
        return Some(Foul::Overline);
    }
    let board = &board.with(point, Black);
    if lines.map(|direction| fours(board, point, direction)).sum::<usize>() >= 2 {
        return Some(Foul::DoubleFour);
    }
    has_two_threes(board, point, allowance).then_some(Foul::DoubleThree)
}

/// A foul needs four more stones on one line, or two more on each of two. Most points stop here.
fn has_stones_for_a_foul(board: &Board, point: Point) -> bool {
    let stones = Direction::ALL.map(|direction| {
        (-4..=4)
            .filter_map(|steps| direction.step(point, steps))
            .filter(|&near| board.has(near, Black))
            .count()
    });
    stones.iter().any(|&count| count >= 4) || stones.iter().filter(|&&n| n >= 2).count() >= 2
}

fn makes_five(board: &Board, point: Point) -> bool {
    Direction::ALL.into_iter().any(|line| Run::through(board, point, line, Black).len() == 5)
}

/// How many vacant points would turn the line through the stone on `point` into exactly five.
fn completions(board: &Board, point: Point, direction: Direction) -> usize {
    Run::through(board, point, direction, Black)
        .ends()
        .filter(|&end| board.is_vacant(end))
        .filter(|&end| Run::through(board, end, direction, Black).len() == 5)
        .count()
}

fn is_open_four(board: &Board, point: Point, direction: Direction) -> bool {
    Run::through(board, point, direction, Black).len() == 4
        && completions(board, point, direction) == 2
}

/// An open four is one four. A line such as `X.XXX.X` is two.
fn fours(board: &Board, point: Point, direction: Direction) -> usize {
    if is_open_four(board, point, direction) { 1 } else { completions(board, point, direction) }
}

fn has_two_threes(board: &Board, point: Point, allowance: &mut u8) -> bool {
    let mut threes: Vec<Vec<Point>> = Direction::ALL
        .into_iter()
        .map(|direction| open_four_points(board, point, direction))
        .filter(|points| !points.is_empty())
        .collect();
    if threes.len() < 2 || *allowance == 0 {
        return false;
    }
    *allowance -= 1;
    // The recursion is the costly part, so it stops as soon as the count is certain.
    let mut missing = 2;
    while missing > 0 && threes.len() >= missing {
        let mut points = threes.pop().into_iter().flatten();
        if points
            .any(|next| !makes_five(board, next) && foul_within(board, next, allowance).is_none())
        {
            missing -= 1;
        }
    }
    missing == 0
}

/// The vacant points that would turn the line through the stone on `point` into an open four.
fn open_four_points(board: &Board, point: Point, direction: Direction) -> Vec<Point> {
    Run::through(board, point, direction, Black)
        .ends()
        .filter(|&end| board.is_vacant(end))
        .filter(|&end| is_open_four(&board.with(end, Black), point, direction))
        .collect()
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
            let mut allowance = MAX_DOUBLE_THREES;
            foul_within(&board, point, &mut allowance);
            allowance == 0
        };
        assert!(board.vacancies().any(uses_it_up));

        let gap = Point::new(13, 7).expect("a point");
        board.set(gap, None);
        assert_eq!(foul_within(&board, gap, &mut 0), Some(Foul::Overline));
    }
}
