//! Black's forbidden points, worked out from the lines alone.

use gomoku_rules::Color::{self, Black};

use super::{Board, Lines};
use crate::{
    pattern::{Patterns, Rank, Shape},
    square::Square,
};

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
    // A suspect without even the rank of a three is an overline or a double four.
    if !cross.suspect || cross.rank == Rank::Quiet {
        return cross.suspect;
    }
    lines.toggle(square, Black);
    let mut threes = (0..4)
        .filter(|&direction| shapes.get(direction).is_three())
        .filter(|&direction| can_open_four(lines, square, direction, patterns));
    let foul = threes.nth(1).is_some();
    lines.toggle(square, Black);
    foul
}

/// Whether an allowed move short of five makes an open four with the stone on `square`.
fn can_open_four(lines: &mut Lines, square: Square, direction: usize, patterns: &Patterns) -> bool {
    let (ray, reach) = (lines.ray(square, direction), patterns.reach);
    ray.vacancies(3).any(|offset| {
        let next = square.step(direction, offset);
        let [shape, _] = patterns.shapes(ray.window(0, reach).with(offset, reach, Black));
        shape == Shape::OpenFour as u16
            && patterns.cross(Black, lines.shapes(next, Black, patterns)).rank != Rank::Five
            && !is_foul(lines, next, patterns)
    })
}
