use gomoku_rules::Color::{self, Black};

use super::Board;
use crate::{
    pattern::{Rank, Shape},
    square::Square,
};

impl Board {
    /// Whether `color` may play on the empty `square`. The board is left as it was.
    #[inline]
    pub fn allows(&mut self, square: Square, color: Color) -> bool {
        !self.cell(square).crosses[color.index()].suspect || !self.confirm_foul(square)
    }

    fn confirm_foul(&mut self, square: Square) -> bool {
        // A suspect without even the rank of a three is an overline or a double four.
        if self.rank(square, Black) == Rank::Quiet {
            return true;
        }
        let shapes = self.cell(square).shapes[Black.index()];
        self.place(square, Black);
        let mut threes = (0..4)
            .filter(|&direction| shapes.get(direction).is_three())
            .filter(|&direction| self.can_open_four(square, direction));
        let foul = threes.nth(1).is_some();
        self.lift();
        foul
    }

    /// Whether an allowed move short of five makes an open four with the stone on `square`.
    fn can_open_four(&mut self, square: Square, direction: usize) -> bool {
        let (ray, reach) = (self.lines.ray(square, direction), self.patterns.reach);
        ray.vacancies(3).any(|offset| {
            let next = square.step(direction, offset);
            let [shape, _] = self.patterns.shapes(ray.window(0, reach).with(offset, reach, Black));
            shape == Shape::OpenFour as u16
                && self.rank(next, Black) != Rank::Five
                && self.allows(next, Black)
        })
    }
}
