//! A position as SVG, PNG or text.

mod figure;
mod glyphs;
mod png;
mod scene;
mod sprite;
mod svg;
mod symbol;
mod text;

use gomoku_rules::{Point, Position, Size, Verdict, referee::Zone};

/// A position, and how to draw it. No form of it needs a font.
///
/// It shows the coordinates, the star points, the last move, the winning line, and the points that
/// are forbidden to the side to move. A pass has no stone and no number.
#[derive(Debug, Clone, Copy)]
pub struct Picture<'a> {
    position: &'a Position,
    title: &'a str,
    numbers: bool,
    fouls: bool,
    zone: Zone,
    proposals: &'a [Point],
}

impl<'a> Picture<'a> {
    /// A picture with no move numbers.
    #[must_use]
    pub const fn new(position: &'a Position) -> Self {
        Self {
            position,
            title: "Five in a row",
            numbers: false,
            fouls: true,
            zone: Zone::Anywhere,
            proposals: &[],
        }
    }

    /// Whether each move's stone shows its number.
    #[must_use]
    pub const fn numbers(mut self, shown: bool) -> Self {
        self.numbers = shown;
        self
    }

    /// Whether forbidden points are marked. They mean nothing once a player has resigned, say.
    #[must_use]
    pub const fn forbidden_points(mut self, shown: bool) -> Self {
        self.fouls = shown;
        self
    }

    /// Marks the vacant points on which an opening allows the next stone, unless that is anywhere.
    #[must_use]
    pub const fn zone(mut self, zone: Zone) -> Self {
        self.zone = zone;
        self
    }

    /// Marks the points that are proposed for the next stone. Any that is not vacant is left out.
    #[must_use]
    pub const fn proposals(mut self, points: &'a [Point]) -> Self {
        self.proposals = points;
        self
    }

    /// What a screen reader calls the SVG. Any text is safe.
    #[must_use]
    pub const fn title(mut self, title: &'a str) -> Self {
        self.title = title;
        self
    }

    fn is_in_zone(&self, point: Point) -> bool {
        self.zone != Zone::Anywhere
            && self.zone.contains(self.position.size(), point)
            && self.position.board().is_vacant(point)
    }

    fn is_proposed(&self, point: Point) -> bool {
        self.proposals.contains(&point) && self.position.board().is_vacant(point)
    }

    fn last_move(&self) -> Option<Point> {
        self.position.moves().last().copied()
    }

    fn winning_line(&self) -> &[Point] {
        match self.position.verdict() {
            Some(Verdict::Five { line, .. }) => line,
            Some(Verdict::NoMoves) | None => &[],
        }
    }

    fn forbidden(&self) -> Vec<Point> {
        let fouls = if self.fouls { self.position.forbidden() } else { Vec::new() };
        fouls.into_iter().map(|(point, _)| point).collect()
    }

    /// The number to show on the stone at `point`.
    fn number(&self, point: Point) -> Option<usize> {
        let moves = if self.numbers { self.position.moves() } else { &[] };
        moves.iter().position(|&played| played == point).map(|index| index + 1)
    }
}

/// The centre where there is one, and four points towards the corners where there is room.
fn is_star(point: Point, size: Size) -> bool {
    let side = size.get();
    let inset = if side >= 13 { 4 } else { 3 };
    let both = |holds: &dyn Fn(u8) -> bool| holds(point.row()) && holds(point.col());
    both(&|line| 2 * line == side + 1)
        || side >= 8 && both(&|line| line == inset || line == side + 1 - inset)
}
