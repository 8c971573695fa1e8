use std::fmt::{self, Formatter};

use gomoku_rules::Point;

use super::{Picture, is_star};

impl Picture<'_> {
    /// Lines of ASCII. Black is `X` and white is `O`; `+` is a star point and `!` a forbidden one.
    /// The last move is in brackets, and the winning stones are between asterisks. In an opening,
    /// `:` is a point of the zone and `?` a proposed one.
    #[must_use]
    pub fn text(&self) -> String {
        fmt::from_fn(|f| self.print(f, true)).to_string()
    }

    /// The same without star points or asterisks, which is easier for a script to read.
    #[must_use]
    pub fn plain_text(&self) -> String {
        fmt::from_fn(|f| self.print(f, false)).to_string()
    }

    fn print(&self, f: &mut Formatter<'_>, adorned: bool) -> fmt::Result {
        let (size, forbidden) = (self.position.size(), self.forbidden());
        let highest = self.last_move().and_then(|last| self.number(last));
        let width = 1 + highest.map_or(0, |number| number.to_string().len());
        let cell = |point| match (self.position.board().get(point), self.number(point)) {
            (Some(color), None) => ["X", "O"][color.index()].to_owned(),
            (Some(color), Some(number)) => format!("{}{number}", ["X", "O"][color.index()]),
            (None, _) if forbidden.contains(&point) => "!".to_owned(),
            (None, _) if self.is_proposed(point) => "?".to_owned(),
            (None, _) if self.is_in_zone(point) => ":".to_owned(),
            (None, _) if adorned && is_star(point, size) => "+".to_owned(),
            (None, _) => ".".to_owned(),
        };
        let wins =
            |at: Option<Point>| adorned && at.is_some_and(|at| self.winning_line().contains(&at));
        let gap = |left: Option<Point>, right: Option<Point>| match self.last_move() {
            Some(last) if right == Some(last) => '(',
            Some(last) if left == Some(last) => ')',
            _ if wins(left) || wins(right) => '*',
            _ => ' ',
        };
        let letters = fmt::from_fn(|f| {
            ('a'..='z')
                .take(size.get().into())
                .try_for_each(|letter| write!(f, " {letter:>width$}"))
        });

        writeln!(f, "   {letters}")?;
        for row in (1..=size.get()).rev() {
            write!(f, "{row:2} ")?;
            let mut left = None;
            for point in (1..=size.get()).filter_map(|col| Point::new(row, col)) {
                write!(f, "{}{:>width$}", gap(left, Some(point)), cell(point))?;
                left = Some(point);
            }
            writeln!(f, "{} {row}", gap(left, None))?;
        }
        writeln!(f, "   {letters}")
    }
}
