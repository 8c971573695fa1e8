//! A game as one SGF game tree.

use std::fmt::{self, Display, Formatter};

use gomoku_rules::{Color, Point, Reason, Size};

use super::{from_top, title};
use crate::{Ending, Record, Termination};

const MOVES_PER_LINE: usize = 10;

pub fn write(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let position = &record.position;
    write!(f, "(;GM[4]FF[4]CA[UTF-8]AP[gomoku:{}]", env!("CARGO_PKG_VERSION"))?;
    write!(f, "SZ[{}]RU[{}]", position.size(), title(position.rule()))?;
    write_texts(f, record)?;
    write_result(f, record)?;
    write_start(f, record)?;
    for (index, (color, point)) in position.turns().enumerate() {
        if index % MOVES_PER_LINE == 0 {
            writeln!(f)?;
        }
        match point {
            Some(point) => write!(f, ";{}[{}]", letter(color), place(point, position.size()))?,
            None => write!(f, ";{}[]", letter(color))?,
        }
    }
    writeln!(f, ")")
}

fn write_texts(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let texts = [
        ("PB", record.name(Color::Black)),
        ("PW", record.name(Color::White)),
        ("DT", record.info.date.as_deref()),
        ("EV", record.info.event.as_deref()),
        ("RO", record.info.round.as_deref()),
    ];
    for (property, text) in texts {
        if let Some(text) = text {
            write!(f, "{property}[{}]", escape(text))?;
        }
    }
    Ok(())
}

fn escape(text: &str) -> String {
    // SGF allows a bare `[`, but a text such as `(;GM[4` would look like a game that was cut short.
    text.replace('\\', "\\\\").replace(']', "\\]").replace('[', "\\[")
}

fn write_result(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let Some(Ending { winner, reason }) = record.result() else { return Ok(()) };
    let Some(winner) = winner else { return write!(f, "RE[0]") };
    let how = match (record.termination, reason) {
        (_, Reason::Five) => "",
        (Some(Termination::Resignation), _) | (None, Reason::Resignation) => "R",
        (Some(Termination::Time), _) | (None, Reason::Timeout) => "T",
        (Some(Termination::Forfeit), _) => "F",
        (None, _) => "",
    };
    write!(f, "RE[{}+{how}]", letter(winner))
}

fn write_start(f: &mut Formatter<'_>, record: &Record) -> fmt::Result {
    let start = record.position.start();
    for (property, points) in [("AB", &start.setup.black), ("AW", &start.setup.white)] {
        if !points.is_empty() {
            f.write_str(property)?;
        }
        for &point in points {
            write!(f, "[{}]", place(point, start.size))?;
        }
    }
    if start.first == Color::White || !start.setup.is_empty() {
        write!(f, "PL[{}]", letter(start.first))?;
    }
    Ok(())
}

const fn letter(color: Color) -> char {
    match color {
        Color::Black => 'B',
        Color::White => 'W',
    }
}

/// The column's letter, and the row's from the top.
fn place(point: Point, size: Size) -> impl Display {
    let row = char::from(b'a' - 1 + from_top(point, size));
    fmt::from_fn(move |f| write!(f, "{}{row}", point.letter()))
}
