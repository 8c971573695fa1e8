//! Level 1 and below, which see lines but not what they lead to.

use fastrand::Rng;
use gomoku_rules::{Point, Position};

use crate::{board::Board, pattern::Shape};

/// Extends or blocks the longest line on the board, its own first.
///
/// A beginner who `overlooks` is taken up with their own lines, and blocks nothing short of a five.
pub fn reply(position: &Position, board: &Board, overlooks: bool, rng: &mut Rng) -> Option<Point> {
    let us = position.turn();
    position.legal_moves().max_by_key(|&point| {
        let shapes = board.cell(point.into()).shapes;
        let longest = |color: usize| shapes[color].all().map(length).into_iter().max();
        let own = longest(us.index());
        let other = longest((!us).index()).filter(|&stones| !overlooks || stones == 5);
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
