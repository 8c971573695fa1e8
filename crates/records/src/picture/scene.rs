//! Where everything in a picture goes. The SVG and the PNG are both drawn from this.

use gomoku_rules::{Point, Size};

use super::{
    Picture, is_star,
    symbol::{Glyph, Label, Symbol},
};

/// The distance between lines.
const STEP: u16 = 40;
/// From the edge to the first line, with room for the coordinates.
const MARGIN: u16 = 52;
/// From the edge to the middle of a coordinate.
const LABEL_INSET: u16 = 18;

/// A square of wood, with lines of ink on it and symbols over those.
pub struct Scene {
    size: Size,
    /// From the back to the front.
    pub symbols: Vec<(Symbol, Place)>,
}

/// A distance from the left edge, and one from the top.
#[derive(Clone, Copy)]
pub struct Place {
    pub x: u16,
    pub y: u16,
}

/// One of the board's lines, as the rectangle that it covers.
pub struct Bar {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Scene {
    pub fn of(picture: &Picture<'_>) -> Self {
        let size = picture.position.size();
        let mut scene = Self { size, symbols: Vec::new() };
        scene.put(Symbol::Star, size.points().filter(|&point| is_star(point, size)));
        for (point, color) in picture.position.board().stones() {
            scene.put(Symbol::Stone(color), [point]);
        }
        scene.put_coordinates();
        scene.put(Symbol::Zone, size.points().filter(|&point| picture.is_in_zone(point)));
        scene.put(Symbol::Proposal, size.points().filter(|&point| picture.is_proposed(point)));
        scene.put(Symbol::Forbidden, picture.forbidden());
        scene.put(Symbol::Winning, picture.winning_line().iter().copied());
        if picture.numbers {
            scene.put_numbers(picture);
        } else {
            scene.put(Symbol::Last, picture.last_move());
        }
        scene
    }

    /// The width and the height.
    pub fn extent(&self) -> u16 {
        2 * MARGIN + STEP * u16::from(self.size.get() - 1)
    }

    /// The board's lines. The outer ones are twice as thick.
    pub fn bars(&self) -> impl Iterator<Item = Bar> {
        let (first, last) = (MARGIN, self.extent() - MARGIN);
        (first..=last).step_by(STEP.into()).flat_map(move |middle| {
            let thickness = if middle == first || middle == last { 2.0 } else { 1.0 };
            let length = f32::from(last - first) + thickness;
            let start = f32::from(first) - thickness / 2.0;
            let side = f32::from(middle) - thickness / 2.0;
            [
                Bar { left: start, top: side, width: length, height: thickness },
                Bar { left: side, top: start, width: thickness, height: length },
            ]
        })
    }

    fn place_of(&self, point: Point) -> Place {
        let along = |line: u8| MARGIN + STEP * u16::from(line - 1);
        Place { x: along(point.col()), y: self.extent() - along(point.row()) }
    }

    fn put(&mut self, symbol: Symbol, points: impl IntoIterator<Item = Point>) {
        for point in points {
            self.symbols.push((symbol, self.place_of(point)));
        }
    }

    fn put_coordinates(&mut self) {
        for point in self.size.points().filter(|point| point.row() == point.col()) {
            let Place { x, y } = self.place_of(point);
            for edge in [LABEL_INSET, self.extent() - LABEL_INSET] {
                // Small letters sit low on their line, so they are raised.
                self.write(Label::Column, &point.letter().to_string(), Place { x, y: edge - 1 });
                self.write(Label::Row, &point.row().to_string(), Place { x: edge, y });
            }
        }
    }

    fn put_numbers(&mut self, picture: &Picture<'_>) {
        let moves = picture.position.moves();
        for (index, &point) in moves.iter().enumerate() {
            let number = index + 1;
            let label = Label::Number {
                stone: picture.position.color_of_move(index),
                is_last: number == moves.len(),
                is_long: number >= 100,
            };
            self.write(label, &number.to_string(), self.place_of(point));
        }
    }

    /// Puts digits or letters, centred on `place`.
    fn write(&mut self, label: Label, text: &str, place: Place) {
        let length = i8::try_from(text.len()).expect("a label has at most three characters");
        for (character, half_steps) in text.chars().zip((1 - length..length).step_by(2)) {
            self.symbols.push((Symbol::Glyph(Glyph { character, half_steps, label }), place));
        }
    }
}
