//! Piskvork's and Gomocup's format: a header, a move on each line, then names, an exit code and a result.

use gomoku_rules::Color;

use super::{
    ReadError, Result,
    draft::{Draft, FileSize, Move, Spot},
    error::quoted,
    file::{self, Excerpt, Pieces, TextFormat},
    result::Claim,
};

pub(super) const FORMAT: TextFormat = TextFormat { matches, split, read };

/// Holds the place of a name, as there are either two or none.
pub const NO_NAME: &str = "?";
/// Names, the exit code and the result.
const MAX_TRAILER: usize = 4;
/// Piskvork's exit code when a side has run out of time.
const TIMEOUT: i32 = 15;

/// A line's number and its text.
type Line<'a> = (usize, &'a str);

fn matches(text: &str) -> bool {
    after_signature(file::first_line(text)).is_some()
}

/// Files that were joined together hold a game for each header.
fn split(text: &str) -> Pieces<'_> {
    file::cut_at_lines(text, |line| after_signature(line).is_some())
}

/// Whether `name`, on a line of its own, would be read as one.
pub fn can_hold_name(name: &str) -> bool {
    let is_one_line = !name.contains(['\n', '\r']);
    is_one_line && name != NO_NAME && after_signature(name).is_none() && is_name(name)
}

/// Whether a line cannot be a move, even a damaged one.
fn is_name(line: &str) -> bool {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    numbered(line).is_none() && (line.contains(char::is_alphabetic) || numbers.count() < 2)
}

/// What follows `Piskvorky`, which is the size.
fn after_signature(line: &str) -> Option<&str> {
    let (word, rest) = line.split_at_checked("Piskvorky".len())?;
    let sized = rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
    (word.eq_ignore_ascii_case("Piskvorky") && sized).then_some(rest)
}

/// A number, and what follows its comma.
fn numbered(line: &str) -> Option<(i32, &str)> {
    let (number, rest) = line.split_once(',')?;
    Some((number.trim().parse().ok()?, rest.trim()))
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut lines = game.lines();
    let (line, header) = lines.next().unwrap_or_default();
    let fields = after_signature(header).unwrap_or_default().trim_end_matches(',');
    if fields.split(',').count() > 3 {
        let cause = "the moves run on from the header; the file has lost its line ends";
        return Err(ReadError::at_line(line, cause));
    }
    let mut draft = Draft::default();
    let size = fields.split(',').next().unwrap_or_default().trim();
    draft.size = Some(FileSize { text: size.to_owned(), line });

    let mut trailer = Vec::new();
    for (line, text) in lines {
        match (spot(text), trailer.first()) {
            (spot @ Some(_), None) => {
                let color = draft.moves().is_empty().then_some(Color::Black);
                draft.push(Move { spot, color, line: Some(line) });
            }
            (None, _) if trailer.len() < MAX_TRAILER => trailer.push((line, text)),
            (_, first) => return Err(not_a_move(*first.unwrap_or(&(line, text)))),
        }
    }
    read_trailer(trailer, &mut draft)?;
    // The header ends in 1 if the second of the named players opened.
    if fields.split(',').nth(2).map(str::trim) == Some("1") {
        draft.names.reverse();
    }
    if counts_from_zero(&draft) {
        draft.shift_moves();
        draft.warnings.push("The file counts its coordinates from 0, and is read that way.".into());
    }
    Ok(draft)
}

/// Some writers do. It shows only in a game that reaches the edge, and one 0 may be a slip.
fn counts_from_zero(draft: &Draft) -> bool {
    let Some(Ok(size)) = draft.size.as_ref().map(FileSize::parse) else { return false };
    let places = draft.moves().iter().filter_map(|step| match step.spot? {
        Spot::FromTop { x, y } => Some([x, y]),
        Spot::Point(_) | Spot::Tt => None,
    });
    places.clone().filter(|place| place.contains(&0)).count() > 1
        && places.flatten().all(|line| (0..size.get().into()).contains(&line))
}

/// `x,y` or `x,y,milliseconds`.
fn spot(line: &str) -> Option<Spot> {
    let (x, rest) = numbered(line)?;
    let (y, time) = numbered(rest).or_else(|| Some((rest.parse().ok()?, "")))?;
    (time.is_empty() || time.parse::<f64>().is_ok()).then_some(Spot::FromTop { x, y })
}

fn read_trailer(mut trailer: Vec<Line<'_>>, draft: &mut Draft) -> Result<()> {
    let result = trailer.last().and_then(|(_, text)| numbered(text)).filter(|(digit, league)| {
        (-1..=2).contains(digit) && league.starts_with(char::is_alphabetic)
    });
    if let Some((digit, league)) = result {
        trailer.pop();
        draft.rule = Some(league.to_owned());
        // The digit counts from the end of an imposed opening, whose length is not in the file.
        draft.result = match digit {
            0 => Some(Claim::Drawn),
            1 | 2 => Some(Claim::SomebodyWon),
            _ => None,
        };
    }
    if let Some(code) = trailer.last().and_then(|(_, text)| text.parse::<i32>().ok()) {
        trailer.pop();
        draft.result = draft.result.or(match code {
            -1..=2 => None,
            TIMEOUT => Some(Claim::SomebodyWon),
            _ => Some(Claim::Unclear),
        });
    }
    match trailer[..] {
        [] => {}
        [(_, name)] if is_name(name) && name.contains(char::is_alphabetic) => {
            draft
                .warnings
                .push("The file has one name and no colour for it, so it is left out.".into());
        }
        [(_, black), (_, white)] if is_name(black) && is_name(white) => {
            for (color, name) in Color::ALL.into_iter().zip([black, white]) {
                draft.name(color, if name == NO_NAME { "" } else { name });
            }
        }
        [first, ..] => return Err(not_a_move(first)),
    }
    Ok(())
}

fn not_a_move((line, text): Line<'_>) -> ReadError {
    let cause = "is neither a move, such as 8,8,0, nor one of the two names after the moves";
    ReadError::at_line(line, format!("{} {cause}", quoted(text)))
}
