//! Black's forbidden points, worked out from the lines alone.

use gomoku_rules::{
    Color::{self, Black},
    Rule,
};

use super::{Board, Lines};
use crate::{
    pattern::{Cross, Patterns, Rank, Shape},
    square::Square,
};

/// Whether a three can become an open four by an allowed move short of five.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Three {
    False,
    /// That depends on whether another double three is one.
    Doubtful,
    True,
}

impl Board {
    /// Whether `color` may play on the empty `square`. The board is left as it was.
    #[inline]
    pub fn allows(&mut self, square: Square, color: Color) -> bool {
        !self.cell(square).crosses[color.index()].suspect
            || !is_foul(&mut self.lines, square, self.patterns)
    }
}

/// Whether black may not play on the empty `square`. The lines are left as they were.
pub fn is_foul(lines: &mut Lines, square: Square, patterns: &Patterns) -> bool {
    let shapes = lines.shapes(square, Black, patterns);
    let cross = patterns.cross(Black, shapes);
    if !may_be_a_double_three(cross) {
        return cross.suspect;
    }
    lines.toggle(square, Black);
    let mut threes = [Three::False; 4];
    for direction in (0..4).filter(|&direction| shapes.get(direction).is_three()) {
        threes[direction] = judge_three(lines, square, direction, patterns);
    }
    lines.toggle(square, Black);
    threes.sort_unstable();
    match threes {
        [.., Three::False, _] => false,
        [.., Three::True, _] => true,
        // This is rare, and only the referee knows how far to follow a chain of double threes.
        _ => Rule::Renju.foul(&lines.stones(), square.point(), Black).is_some(),
    }
}

/// A suspect without even the rank of a three is an overline or a double four.
fn may_be_a_double_three(cross: Cross) -> bool {
    cross.suspect && cross.rank != Rank::Quiet
}

/// The three that the stone on `square` makes in `direction`.
fn judge_three(lines: &Lines, square: Square, direction: usize, patterns: &Patterns) -> Three {
    let (ray, reach) = (lines.ray(square, direction), patterns.reach);
    let opens_four = |&offset: &i32| {
        let [shape, _] = patterns.shapes(ray.window(0, reach).with(offset, reach, Black));
        shape == Shape::OpenFour as u16
    };
    let judge = |offset| match patterns
        .cross(Black, lines.shapes(square.step(direction, offset), Black, patterns))
    {
        cross if may_be_a_double_three(cross) => Three::Doubtful,
        cross if cross.suspect || cross.rank == Rank::Five => Three::False,
        _ => Three::True,
    };
    ray.vacancies(3).filter(opens_four).map(judge).max().unwrap_or(Three::False)
}
