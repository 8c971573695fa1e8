//! Level 1 and below, which see lines but not what they lead to.

use fastrand::Rng;
use gomoku_rules::{Point, Position};

use crate::{board::Board, pattern::Shape, profile::happens};

/// Extends or blocks the longest line on the board, its own first.
///
/// On each move, each of the four directions is overlooked with the chance `oversight_rate`: nothing
/// short of a five is noticed along it.
pub fn reply(
    position: &Position,
    board: &Board,
    oversight_rate: f32,
    rng: &mut Rng,
) -> Option<Point> {
    let us = position.turn();
    let overlooked: [bool; 4] = std::array::from_fn(|_| happens(oversight_rate, rng));
    let noticed = |(shape, is_overlooked): (Shape, bool)| {
        if is_overlooked && shape != Shape::Five { length(shape).min(1) } else { length(shape) }
    };
    position.legal_moves().max_by_key(|&point| {
        let shapes = board.cell(point.into()).shapes;
        let longest =
            |color: usize| shapes[color].all().into_iter().zip(overlooked).map(noticed).max();
        let own = longest(us.index());
        let other = longest((!us).index());
        let distance = board.last_move().map_or(0, |last| last.distance(point.into()));
        (own.max(other), own >= other, std::cmp::Reverse(distance + rng.usize(..3)), rng.u32(..))
    })
}

const fn length(shape: Shape) -> u8 {
    match shape {
        Shape::Dead | Shape::Foul => 0,
        Shape::ClosedOne | Shape::One => 1,
        Shape::ClosedTwo | Shape::Two | Shape::WideTwo | Shape::WidestTwo => 2,
        Shape::ClosedThree | Shape::Three | Shape::WideThree => 3,
        Shape::Four | Shape::OpenFour => 4,
        Shape::Five => 5,
    }
}
