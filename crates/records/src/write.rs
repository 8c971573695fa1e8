//! From a game to a file.

use std::fmt::{self, Formatter};

use gomoku_rules::{Color, Point, Reason, Rule, Size};

use crate::{Ending, Record, read::psq, record::likely_turn};

/// A format that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Holds all of a [`Record`].
    Sgf,
    /// Holds the rule, the size, the names, the moves and a draw, but no other result off the board.
    Psq,
    /// Holds the moves alone.
    Moves,
    /// Holds the stones alone, and so the size.
    Grid,
}

/// Why a game would not read back from a format as the same game. SGF holds every game.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The format has only moves.
    #[error("this format cannot hold set-up stones; use sgf")]
    Setup,
    /// The format has no colours.
    #[error("in this format black always opens, and here white does; use sgf")]
    WhiteOpens,
    /// A list of no moves is an empty file.
    #[error("there is no move to list yet; use sgf")]
    NoMoves,
    /// A grid gives the turn to the side with fewer stones, or to black.
    #[error("a grid holds no turn, and this one would not be read as {0} to move; use sgf")]
    Turn(Color),
    /// The name would be read as something else.
    #[error("this format cannot hold the name {0:?}; use sgf")]
    Name(String),
}

impl Record {
    /// The text of a file in `format`.
    ///
    /// # Errors
    /// If the file would read back with other stones, another turn or other names. What a
    /// [`Format`] never holds, such as the names in a list of moves, is simply left out.
    pub fn write(&self, format: Format) -> Result<String, WriteError> {
        self.ensure_fits(format)?;
        let text = fmt::from_fn(|f| match format {
            Format::Sgf => self.sgf(f),
            Format::Psq => self.psq(f),
            Format::Moves => self.moves(f),
            Format::Grid => self.grid(f),
        });
        Ok(text.to_string())
    }

    fn ensure_fits(&self, format: Format) -> Result<(), WriteError> {
        let (position, start) = (&self.position, self.position.start());
        let misread = self.names.iter().flatten().find(|name| !psq::can_hold_name(name));
        match (format, misread) {
            (Format::Psq | Format::Moves, _) if !start.setup.is_empty() => Err(WriteError::Setup),
            (Format::Psq | Format::Moves, _) if start.first == Color::White => {
                Err(WriteError::WhiteOpens)
            }
            (Format::Psq, Some(name)) => Err(WriteError::Name(name.clone())),
            (Format::Moves, _) if position.moves().is_empty() => Err(WriteError::NoMoves),
            (Format::Grid, _)
                if position.verdict().is_none()
                    && likely_turn(position.board()) != position.turn() =>
            {
                Err(WriteError::Turn(position.turn()))
            }
            _ => Ok(()),
        }
    }

    fn sgf(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (position, start, size) = (&self.position, self.position.start(), self.position.size());
        let letter = |color: Color| ['B', 'W'][color.index()];
        let value = |point: Point| {
            let row = char::from(b'a' - 1 + from_top(point, size));
            fmt::from_fn(move |f| write!(f, "[{}{row}]", point.letter()))
        };
        write!(f, "(;GM[4]FF[4]CA[UTF-8]AP[gomoku:{}]", env!("CARGO_PKG_VERSION"))?;
        write!(f, "SZ[{size}]RU[{}]", title(position.rule()))?;
        for (color, name) in Color::ALL.into_iter().zip(&self.names) {
            if let Some(name) = name {
                write!(
                    f,
                    "P{}[{}]",
                    letter(color),
                    name.replace('\\', "\\\\").replace(']', "\\]")
                )?;
            }
        }
        match self.result() {
            Some(Ending { winner: Some(winner), reason }) => {
                let how = match reason {
                    Reason::Resignation => "R",
                    Reason::Timeout => "T",
                    _ => "",
                };
                write!(f, "RE[{}+{how}]", letter(winner))?;
            }
            Some(_) => write!(f, "RE[0]")?,
            None => {}
        }
        for (name, points) in [("AB", &start.setup.black), ("AW", &start.setup.white)] {
            write!(f, "{}", if points.is_empty() { "" } else { name })?;
            points.iter().try_for_each(|&point| write!(f, "{}", value(point)))?;
        }
        if start.first == Color::White || !start.setup.is_empty() {
            write!(f, "PL[{}]", letter(start.first))?;
        }
        for (index, &point) in position.moves().iter().enumerate() {
            let gap = if index % 10 == 0 { "\n" } else { "" };
            write!(f, "{gap};{}{}", letter(position.color_of_move(index)), value(point))?;
        }
        writeln!(f, ")")
    }

    fn psq(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        write!(f, "Piskvorky {size}x{size}, 11:11, 0\r\n")?;
        for &point in self.position.moves() {
            write!(f, "{},{},0\r\n", point.col(), from_top(point, size))?;
        }
        if self.names.iter().any(Option::is_some) {
            for name in &self.names {
                write!(f, "{}\r\n", name.as_deref().unwrap_or(psq::NO_NAME))?;
            }
        }
        // With no imposed opening, the side that the digit counts from is black.
        let digit = match self.result().map(|ending| ending.winner) {
            None => -1,
            Some(None) => 0,
            Some(Some(Color::Black)) => 1,
            Some(Some(Color::White)) => 2,
        };
        write!(f, "-1\r\n{digit},{}\r\n", title(self.position.rule()))
    }

    fn moves(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let points: Vec<_> = self.position.moves().iter().map(Point::to_string).collect();
        writeln!(f, "{}", points.join(" "))
    }

    fn grid(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let cell = |point| self.position.board().get(point).map_or(" ", |c| ["@", "O"][c.index()]);
        self.position.size().points().try_for_each(|point| f.write_str(cell(point)))
    }
}

/// The row, counted from 1 at the top.
const fn from_top(point: Point, size: Size) -> u8 {
    size.get() + 1 - point.row()
}

const fn title(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
        Rule::Caro => "Caro",
    }
}
