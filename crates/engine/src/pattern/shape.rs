use gomoku_rules::{Color, Rule};

use super::window::{EMPTY, Window, stone};

/// What a stone makes along one line. Each class is defined by what one more stone can make of it,
/// so a rule needs to say only what a five is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// Can never be part of a five.
    Dead,
    /// Renju, black: an overline, or two fours on the one line.
    Foul,
    /// One short of a closed two.
    ClosedOne,
    /// One short of a two.
    One,
    /// One short of a closed three.
    ClosedTwo,
    /// One short of a three, at one or two squares.
    Two,
    /// One short of a three, at three squares.
    WideTwo,
    /// One short of a three, at four squares or more.
    WidestTwo,
    /// One short of a four.
    ClosedThree,
    /// One short of an open four, at one square.
    Three,
    /// One short of an open four, at several squares.
    WideThree,
    /// One short of a five, and one enemy stone can stop it.
    Four,
    /// One short of a five, and no enemy stone can stop it.
    OpenFour,
    /// Wins.
    Five,
}

impl Shape {
    pub const ALL: [Self; 14] = [
        Self::Dead,
        Self::Foul,
        Self::ClosedOne,
        Self::One,
        Self::ClosedTwo,
        Self::Two,
        Self::WideTwo,
        Self::WidestTwo,
        Self::ClosedThree,
        Self::Three,
        Self::WideThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];

    pub const fn is_two(self) -> bool {
        matches!(self, Self::Two | Self::WideTwo | Self::WidestTwo)
    }

    pub const fn is_three(self) -> bool {
        matches!(self, Self::Three | Self::WideThree)
    }
}

/// The shape of `color` in every window, by index.
pub fn classify_all(rule: Rule, color: Color, reach: i32) -> Vec<Shape> {
    let mut shapes = vec![Shape::Dead; Window::count(reach)];
    // Adding a stone raises the index, so the windows that a definition refers to come first.
    for index in (0..shapes.len()).rev() {
        shapes[index] = classify(Window::from_index(index), rule, color, reach, &shapes);
    }
    shapes
}

fn classify(window: Window, rule: Rule, color: Color, reach: i32, known: &[Shape]) -> Shape {
    let end = |sign: i32| {
        let is_own = |steps: &i32| window.get(sign * steps, reach) == stone(color);
        sign * ((1..=reach).take_while(is_own).count() as i32 + 1)
    };
    let ends = [end(-1), end(1)];
    let run = ends[1] - ends[0] - 1;
    let closed = ends.iter().all(|&end| window.get(end, reach) == stone(!color));
    match (rule, color, run) {
        (_, _, ..5) => {}
        (Rule::Caro, _, 5) if closed => return Shape::Dead,
        (_, _, 5) | (Rule::Freestyle, _, _) | (Rule::Renju, Color::White, _) => return Shape::Five,
        (Rule::Renju, Color::Black, _) => return Shape::Foul,
        _ => return Shape::Dead,
    }

    let after = |color| {
        Window::offsets(reach)
            .filter(|&offset| window.get(offset, reach) == EMPTY)
            .map(move |offset| known[window.with(offset, reach, color).index()])
    };
    let count = |wanted: fn(Shape) -> bool| after(color).filter(|&shape| wanted(shape)).count();
    match after(color).max().unwrap_or(Shape::Dead) {
        Shape::Five if after(!color).any(|shape| shape < Shape::Four && shape != Shape::Foul) => {
            Shape::Four
        }
        Shape::Five if rule.restricts(color) && run != 4 => Shape::Foul,
        Shape::Five => Shape::OpenFour,
        Shape::OpenFour if count(|shape| shape == Shape::OpenFour) > 1 => Shape::WideThree,
        Shape::OpenFour => Shape::Three,
        Shape::Four => Shape::ClosedThree,
        Shape::Three | Shape::WideThree => match count(Shape::is_three) {
            ..=2 => Shape::Two,
            3 => Shape::WideTwo,
            _ => Shape::WidestTwo,
        },
        Shape::ClosedThree => Shape::ClosedTwo,
        Shape::Two | Shape::WideTwo | Shape::WidestTwo => Shape::One,
        Shape::ClosedTwo => Shape::ClosedOne,
        Shape::One | Shape::ClosedOne | Shape::Foul | Shape::Dead => Shape::Dead,
    }
}
