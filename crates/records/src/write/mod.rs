//! From a game to a file.

mod sgf;

use std::fmt::{self, Formatter};

use gomoku_rules::{Color, Point, Rule, Size};

use crate::{Record, read::psq, record::likely_turn};

/// What a program with no name is called.
const PROGRAM: &str = "Computer";

/// A format that can be written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Holds all of a [`Record`], but tells a program only by its name. Files can be joined.
    Sgf,
    /// Holds the rule, the size, the names, the moves and a draw, but no other result off the board.
    Psq,
    /// Holds the moves and the passes alone.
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
    /// The format has only stones.
    #[error("this format cannot hold a pass; use sgf")]
    Pass,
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
            Format::Sgf => sgf::write(f, self),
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
            (Format::Psq, _) if !position.passes().is_empty() => Err(WriteError::Pass),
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

    fn name(&self, color: Color) -> Option<&str> {
        let stand_in = self.programs[color.index()].then_some(PROGRAM);
        self.names[color.index()].as_deref().or(stand_in)
    }

    fn psq(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let size = self.position.size();
        // Piskvork lets a program move for each side whose level is not 0.
        let [black, white] = self.programs.map(|is_program| if is_program { 11 } else { 0 });
        write!(f, "Piskvorky {size}x{size}, {black}:{white}, 0\r\n")?;
        for &point in self.position.moves() {
            write!(f, "{},{},0\r\n", point.col(), from_top(point, size))?;
        }
        let names = Color::ALL.map(|color| self.name(color));
        if names.iter().any(Option::is_some) {
            for name in names {
                write!(f, "{}\r\n", name.unwrap_or(psq::NO_NAME))?;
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
        let word = |point: Option<Point>| point.map_or("pass".into(), |point| point.to_string());
        let words: Vec<_> = self.position.turns().map(|(_, point)| word(point)).collect();
        writeln!(f, "{}", words.join(" "))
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
