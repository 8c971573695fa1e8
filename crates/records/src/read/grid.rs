//! A console program's save file: a character for each point, from `a1` row by row.

use gomoku_rules::{Color, Size};

use super::{
    ReadError, Result,
    draft::{Draft, FileSize, Spot},
    file::{self, Excerpt, TextFormat},
};

pub const FORMAT: TextFormat = TextFormat { matches, split: file::whole, read };

/// Spaces are data here, so a board's worth of them is an empty board and not an empty file.
fn matches(text: &str) -> bool {
    let is_cell = |c| matches!(c, ' ' | '@' | 'O' | 'o' | '\n');
    text.chars().all(is_cell) && (text.contains(['@', 'O', 'o']) || cells(text).is_ok())
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let (size, cells) = cells(game.text)?;
    let mut draft = Draft::default();
    draft.size = Some(FileSize { text: size.to_string(), line: 1 });
    let stone = |(point, cell)| match cell {
        b' ' => None,
        b'@' => Some((Spot::Point(point), Some(Color::Black))),
        _ => Some((Spot::Point(point), Some(Color::White))),
    };
    draft.setup = size.points().zip(cells).filter_map(stone).collect();
    Ok(draft)
}

/// The cells are all on one line, or there is a line for each row.
fn cells(text: &str) -> Result<(Size, impl Iterator<Item = u8>)> {
    let rows = || (1..).zip(text.lines()).filter(|(_, row)| !row.is_empty());
    let (count, cells) = (rows().count(), || text.bytes().filter(|&byte| byte != b'\n'));
    if let Some((line, row)) = rows().find(|(_, row)| count > 1 && row.len() != count) {
        let length = row.len();
        let cause = format!(
            "this row of the grid has {length} points, but there are {count} rows; \
             spaces are empty points, so keep those at the ends of lines"
        );
        return Err(ReadError::at_line(line, cause));
    }
    let area = cells().count();
    let side = u8::try_from(area.isqrt()).ok().and_then(|side| Size::new(side).ok());
    let size = side.filter(|size| size.area() == area).ok_or_else(|| {
        let (min, max) = (Size::MIN, Size::MAX);
        ReadError::invalid(format!(
            "the grid has {area} points, which is not the square of a size from {min} to {max}"
        ))
    })?;
    Ok((size, cells()))
}
