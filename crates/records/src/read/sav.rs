//! Yixin's saved game: lines for the height, the width and the number of moves, then one for each move.

use super::{
    ReadError, Result,
    draft::{Draft, FileSize},
    error::quoted,
    file::{self, Excerpt, TextFormat},
};

pub const FORMAT: TextFormat = TextFormat { matches, split: file::whole, read };

fn matches(text: &str) -> bool {
    header(&mut Excerpt { text, line: 1 }.lines()).is_some()
}

struct Header {
    size: FileSize,
    moves: usize,
}

fn header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Option<Header> {
    let mut number = || {
        let (line, text) = lines.next()?;
        Some((line, text.parse::<usize>().ok()?))
    };
    let (line, height) = number()?;
    let (_, width) = number()?;
    let (_, moves) = number()?;
    Some(Header { size: FileSize { text: format!("{width}x{height}"), line }, moves })
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut lines = game.lines();
    let Header { size, moves } = header(&mut lines)
        .ok_or_else(|| ReadError::invalid("a Yixin game starts with three lines of numbers"))?;
    let mut draft = Draft::default();
    draft.size = Some(size);
    let mut count = 0;
    for (line, text) in lines {
        let (row, column) = row_and_column(text).ok_or_else(|| {
            let cause = "is not a move of a Yixin game, which is a row and a column such as 7 7";
            ReadError::at_line(line, format!("{} {cause}", quoted(text)))
        })?;
        draft.push_from_zero(column, row, Some(line));
        count += 1;
    }
    if count != moves {
        let cause = format!("the Yixin game says that it has {moves} moves, but it has {count}");
        return Err(ReadError::invalid(cause));
    }
    Ok(draft)
}

fn row_and_column(text: &str) -> Option<(i32, i32)> {
    let (row, column) = text.split_once(char::is_whitespace)?;
    Some((row.parse().ok()?, column.trim_start().parse().ok()?))
}
