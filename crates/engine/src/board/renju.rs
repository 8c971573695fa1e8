//! Black's forbidden points, worked out from the lines alone.

use gomoku_rules::{
    Color::{self, Black},
    Rule,
};

use super::{Board, Lines};
use crate::{
    pattern::{Pattern, Shape, Tables, Threat},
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
        !self.tables.may_be_forbidden(color, self.cell(square).patterns[color.index()])
            || !is_foul(&mut self.lines, square, self.tables)
    }
}

/// Whether black may not play on the empty `square`. The lines are left as they were.
pub fn is_foul(lines: &mut Lines, square: Square, tables: &Tables) -> bool {
    // Doubt is rare, and only the referee knows how far to follow a chain of double threes.
    is_foul_by_lines(lines, square, tables)
        .unwrap_or_else(|| Rule::Renju.foul(&lines.stones(), square.point(), Black).is_some())
}

/// The same, unless that depends on whether another double three is one.
pub(super) fn is_foul_by_lines(lines: &mut Lines, square: Square, tables: &Tables) -> Option<bool> {
    let shapes = lines.shapes(square, Black, tables);
    let pattern = tables.pattern(Black, shapes);
    if !tables.may_be_forbidden(Black, pattern) {
        return Some(false);
    }
    if is_plain_foul(pattern) {
        return Some(true);
    }
    lines.toggle(square, Black);
    let mut threes = [Three::False; 4];
    for direction in (0..4).filter(|&direction| shapes.get(direction).is_three()) {
        threes[direction] = judge_three(lines, square, direction, tables);
    }
    lines.toggle(square, Black);
    threes.sort_unstable();
    match threes {
        [.., Three::False, _] => Some(false),
        [.., Three::True, _] => Some(true),
        [.., Three::Doubtful, _] => None,
    }
}

/// A doubtful square that does not even count as a three is an overline or a double four.
fn is_plain_foul(pattern: Pattern) -> bool {
    pattern.threat() == Threat::Quiet
}

/// The three that the stone on `square` makes in `direction`.
fn judge_three(lines: &Lines, square: Square, direction: usize, tables: &Tables) -> Three {
    let ray = lines.ray(square, direction);
    let reach = tables.reach;
    let opens_four = |&offset: &i32| {
        let [shape, _] = tables.shapes(ray.window(0, reach).with(offset, reach, Black));
        shape == Shape::OpenFour as u16
    };
    let judge = |offset| {
        let shapes = lines.shapes(square.step(direction, offset), Black, tables);
        let pattern = tables.pattern(Black, shapes);
        if tables.may_be_forbidden(Black, pattern) {
            if is_plain_foul(pattern) { Three::False } else { Three::Doubtful }
        } else if pattern.threat() == Threat::Five {
            Three::False
        } else {
            Three::True
        }
    };
    ray.vacancies(3).filter(opens_four).map(judge).max().unwrap_or(Three::False)
}
