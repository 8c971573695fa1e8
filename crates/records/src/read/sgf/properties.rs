//! What the properties on a game's main line mean.

use gomoku_rules::{Color, Size};

use super::{go, outcome};
use crate::read::{
    ReadError, Result,
    draft::{Draft, FileSize, Move, Spot, label},
    error::quoted,
    rule,
};

/// Enough to cover the largest board and clear it again.
const MAX_SETUP: usize = 2 * Size::MAX.area();
/// Enough for a game's name, its event and its opening comments.
const MAX_TITLES: usize = 8;

/// A name in capitals. Old files spell names out, as in `AddBlack`, and there only the capitals count.
pub fn canonical(name: &str) -> String {
    if name.len() <= 2 {
        name.to_ascii_uppercase()
    } else {
        name.chars().filter(|c| !c.is_ascii_lowercase()).collect()
    }
}

/// A game's properties, as far as they have been read.
#[derive(Default)]
pub struct Properties {
    draft: Draft,
    /// How many titles and comments have been searched for a rule.
    titles: usize,
    /// Whether `GM` says five in a row, and so rules out go.
    is_five_in_a_row: bool,
    /// Whether `AP` names a program for renju.
    is_from_a_renju_program: bool,
}

impl Properties {
    /// Notes one value of the property `name`.
    pub fn read(&mut self, name: &str, value: &str, line: usize) -> Result<()> {
        let word = value.trim();
        let draft = &mut self.draft;
        let title = match name {
            "GN" => Some("name"),
            "EV" => Some("event"),
            "GC" => Some("comment"),
            "C" if draft.moves().is_empty() => Some("comment"),
            _ => None,
        };
        if let Some(field) = title
            && draft.hint.is_none()
            && self.titles < MAX_TITLES
        {
            self.titles += 1;
            draft.hint = rule::mentioned(field, word);
        }
        draft.sign_of_go = draft.sign_of_go.or_else(|| go::sign_in(name, word));
        match name {
            "GM" => self.is_five_in_a_row = matches!(word, "4" | "5"),
            "AP" => self.is_from_a_renju_program = word.to_ascii_lowercase().contains("renju"),
            _ => {}
        }
        note(draft, name, value, line)
    }

    pub fn finish(self) -> Draft {
        let mut draft = self.draft;
        let states_our_rule = draft.rule.as_deref().and_then(rule::named).is_some();
        draft.sign_of_go = if self.is_five_in_a_row || states_our_rule {
            None
        } else {
            draft.sign_of_go.or_else(|| go::sign_in_opening(&draft))
        };
        draft.may_be_renju = self.is_from_a_renju_program;
        draft
    }
}

fn note(draft: &mut Draft, name: &str, value: &str, line: usize) -> Result<()> {
    let fault = |cause: &str| {
        ReadError::at_line(line, format!("{name} has the value {}, {cause}", quoted(value)))
    };
    let not_a_point = || fault("which is not a point; points are two letters, such as hh");
    let word = value.trim();
    if has_swallowed_a_move(value) {
        draft.warn_sparingly(format_args!(
            "The {name} on line {line} runs on into a move, which may be lost. \
             The wrong encoding can cause that."
        ));
    }
    match name {
        "B" | "W" => {
            let is_pass = word.is_empty() || word.eq_ignore_ascii_case("pass");
            let spot = (!is_pass).then(|| spot(word).ok_or_else(not_a_point)).transpose()?;
            draft.push(Move { spot, color: color(name), line: Some(line) });
        }
        "AB" | "AW" | "AE" if word.is_empty() => {}
        "AB" | "AW" | "AE" if !draft.moves().is_empty() => {
            return Err(fault("but stones can be set up only before the first move"));
        }
        "AB" | "AW" | "AE" => {
            let spots = rectangle(word).ok_or_else(not_a_point)?;
            draft.setup.extend(spots.map(|spot| (spot, color(&name[1..]))));
            if draft.setup.len() > MAX_SETUP {
                return Err(fault("which makes more set-up stones than any board holds"));
            }
        }
        "PL" if draft.moves().is_empty() => {
            draft.turn = Some(color(word).ok_or_else(|| fault("and not B or W"))?);
        }
        // Renju programs also write 1, which is go, and 5.
        "GM" if !matches!(word, "" | "1" | "4" | "5") => {
            return Err(fault("which is another game; five in a row is GM[4]"));
        }
        "SZ" if !word.is_empty() => draft.size = Some(FileSize { text: word.into(), line }),
        "RU" => draft.rule = Some(unescape(word)),
        "PB" => draft.name(Color::Black, &unescape(value)),
        "PW" => draft.name(Color::White, &unescape(value)),
        "DT" => draft.info.date = label(&unescape(value)),
        "EV" => draft.info.event = label(&unescape(value)),
        "RO" => draft.info.round = label(&unescape(value)),
        "RE" => outcome::read(draft, word),
        "" => return Err(ReadError::at_line(line, "a property's name has no capital letter")),
        _ => {}
    }
    Ok(())
}

/// Whether a value ends as in `C[a\];B[hh]`, whose writer may not have meant the `\` as an escape,
/// or as in `C[a;B[hh]`, whose `]` was lost to the wrong encoding.
fn has_swallowed_a_move(value: &str) -> bool {
    let Some((before, point)) = value.rsplit_once('[') else { return false };
    let Some(before) = before.strip_suffix(['B', 'W']) else { return false };
    let starts_a_node = before.trim_end().ends_with(';');
    coordinates(point).is_some() && (starts_a_node || before.trim_end().ends_with("\\]"))
}

pub fn color(word: &str) -> Option<Color> {
    match word.trim().to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Some(Color::Black),
        "w" | "white" | "2" => Some(Color::White),
        _ => None,
    }
}

fn coordinates(word: &str) -> Option<[i32; 2]> {
    let letters: [u8; 2] = word.trim().as_bytes().try_into().ok()?;
    let number = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a') + 1;
    letters.iter().all(u8::is_ascii_alphabetic).then(|| letters.map(number))
}

fn spot(word: &str) -> Option<Spot> {
    coordinates(word)
        .map(|[x, y]| if [x, y] == [20; 2] { Spot::Tt } else { Spot::FromTop { x, y } })
}

/// One point, or all those between two corners, as in `aa:cc`.
fn rectangle(word: &str) -> Option<impl Iterator<Item = Spot>> {
    let (from, to) = word.split_once(':').unwrap_or((word, word));
    let ([left, top], [right, bottom]) = (coordinates(from)?, coordinates(to)?);
    let row = move |y| (left.min(right)..=left.max(right)).map(move |x| Spot::FromTop { x, y });
    Some((top.min(bottom)..=top.max(bottom)).flat_map(row))
}

/// A backslash keeps the next character, or removes it if that ends a line.
fn unescape(value: &str) -> String {
    let (mut text, mut chars) = (String::new(), value.chars());
    while let Some(c) = chars.next() {
        text.extend(if c == '\\' { chars.next().filter(|&next| next != '\n') } else { Some(c) });
    }
    text
}
