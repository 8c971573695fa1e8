use std::fmt::{self, Display, Formatter};

use gomoku_rules::{Color, Point};

use super::{Picture, glyphs, is_star};

/// The distance between lines.
const STEP: u16 = 40;
/// From the edge to the first line, with room for the coordinates.
const MARGIN: u16 = 52;
/// From the edge to the middle of a coordinate.
const LABEL_INSET: u16 = 18;
const WOOD: &str = "#e6be78";
const INK: &str = "#4a3515";
const ACCENT: &str = "#e0312b";

const PAINTS: &str = concat!(
    r##"<radialGradient id="slate" cx=".35" cy=".3" r=".7"><stop stop-color="#5c5c60"/><stop offset="1" stop-color="#0c0c0e"/></radialGradient>"##,
    r##"<radialGradient id="shell" cx=".35" cy=".3" r=".75"><stop offset=".2" stop-color="#fff"/><stop offset="1" stop-color="#d2d0c8"/></radialGradient>"##,
    r##"<g id="black"><circle cx="1" cy="1.6" r="18.5" opacity=".25"/><circle r="18.3" fill="url(#slate)"/></g>"##,
    r##"<g id="white"><circle cx="1" cy="1.6" r="18.5" opacity=".25"/><circle r="18" fill="url(#shell)" stroke="#8f8878" stroke-width=".6"/></g>"##,
);

impl Picture<'_> {
    /// An SVG document with no script and no reference to anything outside it.
    #[must_use]
    pub fn svg(&self) -> String {
        fmt::from_fn(|f| self.draw(f)).to_string()
    }

    /// The SVG's width and height.
    pub(super) fn extent(&self) -> u16 {
        2 * MARGIN + STEP * u16::from(self.position.size().get() - 1)
    }

    fn draw(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let extent = self.extent();
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" role="img" "#)?;
        writeln!(f, r#"width="{extent}" height="{extent}" viewBox="0 0 {extent} {extent}">"#)?;
        writeln!(f, "<title>{}</title>\n<defs>{PAINTS}", escaped(self.title))?;
        for (character, path) in glyphs::all() {
            writeln!(f, r#"<path id="g{character}" d="{path}"/>"#)?;
        }
        writeln!(f, r#"</defs><rect width="{extent}" height="{extent}" fill="{WOOD}"/>"#)?;
        self.draw_lines(f)?;
        for (point, color) in self.position.board().stones() {
            let (x, y) = self.centre(point);
            writeln!(f, r##"<use href="#{color}" x="{x}" y="{y}"/>"##)?;
        }
        writeln!(f, r#"<g fill="none" stroke-linecap="round" stroke-linejoin="round">"#)?;
        self.draw_coordinates(f)?;
        self.draw_marks(f)?;
        self.draw_numbers(f)?;
        writeln!(f, "</g></svg>")
    }

    fn centre(&self, point: Point) -> (u16, u16) {
        let along = |line: u8| MARGIN + STEP * u16::from(line - 1);
        (along(point.col()), self.extent() - along(point.row()))
    }

    fn draw_lines(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (size, length) = (self.position.size(), self.extent() - 2 * MARGIN);
        write!(f, r#"<path stroke="{INK}" d=""#)?;
        for at in (MARGIN..=MARGIN + length).step_by(STEP.into()) {
            write!(f, "M{at} {MARGIN}v{length}M{MARGIN} {at}h{length}")?;
        }
        write!(f, r#""/><rect x="{MARGIN}" y="{MARGIN}" width="{length}" height="{length}" "#)?;
        writeln!(f, r#"fill="none" stroke="{INK}" stroke-width="2"/>"#)?;
        for (x, y) in size.points().filter(|&at| is_star(at, size)).map(|at| self.centre(at)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="4" fill="{INK}"/>"#)?;
        }
        Ok(())
    }

    fn draw_coordinates(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for point in self.position.size().points().filter(|point| point.row() == point.col()) {
            let (x, y) = self.centre(point);
            for edge in [LABEL_INSET, self.extent() - LABEL_INSET] {
                label(f, &point.letter().to_string(), (x, edge - 1), 1.15, INK)?;
                label(f, &point.row().to_string(), (edge, y), 1.1, INK)?;
            }
        }
        Ok(())
    }

    fn draw_marks(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r#"<g stroke="{ACCENT}" stroke-width="3.5">"#)?;
        for (x, y) in self.forbidden().into_iter().map(|point| self.centre(point)) {
            writeln!(f, r#"<path class="forbidden" d="M{x} {y}m-7-7l14 14m0-14l-14 14"/>"#)?;
        }
        for (x, y) in self.winning_line().iter().map(|&point| self.centre(point)) {
            writeln!(f, r#"<circle class="winning" cx="{x}" cy="{y}" r="18.3"/>"#)?;
        }
        // With numbers, the last one is in the accent colour instead.
        if let Some((x, y)) = self.last_move().filter(|_| !self.numbers).map(|at| self.centre(at)) {
            writeln!(f, r#"<circle class="last" cx="{x}" cy="{y}" r="4" fill="{ACCENT}"/>"#)?;
        }
        writeln!(f, "</g>")
    }

    fn draw_numbers(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (point, color) in self.position.board().stones() {
            let Some(number) = self.number(point) else { continue };
            let paint = match (color, self.last_move() == Some(point)) {
                (Color::Black, true) => "#ff7a70",
                (Color::White, true) => ACCENT,
                (Color::Black, false) => "#fff",
                (Color::White, false) => "#1a1a1a",
            };
            let scale = if number < 100 { 1.35 } else { 1.1 };
            label(f, &number.to_string(), self.centre(point), scale, paint)?;
        }
        Ok(())
    }
}

/// Draws digits or letters, centred on a place.
fn label(
    f: &mut Formatter<'_>,
    text: &str,
    (x, y): (u16, u16),
    scale: f32,
    paint: &str,
) -> fmt::Result {
    write!(
        f,
        r#"<g transform="translate({x} {y})scale({scale})" stroke="{paint}" stroke-width="1.35">"#
    )?;
    let mut offset = text.chars().skip(1).fold(0.0, |left, _| left - glyphs::ADVANCE / 2.0);
    for character in text.chars() {
        write!(f, r##"<use href="#g{character}" x="{offset:.1}"/>"##)?;
        offset += glyphs::ADVANCE;
    }
    writeln!(f, "</g>")
}

/// `text` as XML character data. XML has no way to write most control characters.
fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_str(" "),
            _ => c.fmt(f),
        })
    })
}
