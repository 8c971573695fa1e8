//! Tells a file's format, and cuts it into games without reading them.

use std::iter;

use super::{
    Encoding, MAX_BYTES, ReadError, Result, ccgc, decode, draft::Draft, grid, link, moves, playok,
    pos, psq, renlib, sav, sgf,
};

/// Each of a text's games, with no gap between one and the next.
pub type Pieces<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

/// How to recognise, cut and read one kind of text.
pub struct TextFormat {
    pub matches: fn(&str) -> bool,
    pub split: fn(&str) -> Pieces<'_>,
    pub read: fn(Excerpt<'_>) -> Result<Draft>,
}

/// The first that matches counts, and a list of moves is whatever none does. SGF may follow any
/// prose, so it comes before the formats that prose could start like.
const TEXT_FORMATS: [&TextFormat; 7] = [
    &grid::FORMAT,
    &psq::FORMAT,
    &playok::FORMAT,
    &ccgc::FORMAT,
    &sgf::FORMAT,
    &link::FORMAT,
    &sav::FORMAT,
];

pub enum File<'a> {
    RenLib(&'a [u8]),
    Pos(&'a [u8]),
    Text { decoded: decode::Decoded<'a>, format: &'static TextFormat },
}

/// The text of one game.
#[derive(Clone, Copy)]
pub struct Excerpt<'a> {
    pub text: &'a str,
    /// The line of the file on which it starts.
    pub line: usize,
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8], encoding: Option<Encoding>) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(ReadError::TooLarge);
        }
        if renlib::matches(bytes) {
            return Ok(Self::RenLib(bytes));
        }
        let text = Self::text(bytes, encoding);
        // A .pos file has no signature, and a short text can have its shape by chance.
        if pos::matches(bytes) && !text.as_ref().is_ok_and(Self::starts_with_a_game) {
            return Ok(Self::Pos(bytes));
        }
        text
    }

    fn text(bytes: &'a [u8], encoding: Option<Encoding>) -> Result<Self> {
        let decoded = decode::text(bytes, encoding)?;
        let format = match TEXT_FORMATS.into_iter().find(|format| (format.matches)(&decoded.text)) {
            Some(format) => format,
            None if (moves::FORMAT.matches)(&decoded.text) => &moves::FORMAT,
            None => return Err(ReadError::invalid("the file is empty")),
        };
        Ok(Self::Text { decoded, format })
    }

    fn starts_with_a_game(&self) -> bool {
        self.games().next().is_some_and(|game| self.draft(game).is_ok())
    }

    /// At least one game. That of a binary file has no text.
    pub fn games(&self) -> impl Iterator<Item = Excerpt<'_>> {
        let pieces = match self {
            Self::RenLib(_) | Self::Pos(_) => whole(""),
            Self::Text { decoded, format } => (format.split)(&decoded.text),
        };
        pieces.scan(1, |next_line, text| {
            let line = *next_line;
            *next_line += text.matches('\n').count();
            Some(Excerpt { text, line })
        })
    }

    /// What one of [`Self::games`] says.
    pub fn draft(&self, game: Excerpt<'_>) -> Result<Draft> {
        match self {
            Self::RenLib(bytes) => renlib::read(bytes),
            Self::Pos(bytes) => Ok(pos::read(bytes)),
            Self::Text { decoded, format } => {
                let mut draft = (format.read)(game)?;
                draft.warnings.extend(decoded.doubt(game.text));
                Ok(draft)
            }
        }
    }
}

impl<'a> Excerpt<'a> {
    /// The lines that are not blank, trimmed, each after its number.
    pub fn lines(self) -> impl Iterator<Item = (usize, &'a str)> {
        (self.line..).zip(self.text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
    }
}

/// The first line that is not blank, trimmed.
pub fn first_line(text: &str) -> &str {
    text.trim_start().lines().next().unwrap_or_default().trim_end()
}

/// Splits a format that holds one game.
pub fn whole(text: &str) -> Pieces<'_> {
    Box::new(iter::once(text))
}

/// Cuts `text` where each game starts. Whatever comes before the first goes with it.
pub fn cut_at<'a>(text: &'a str, starts: impl Iterator<Item = usize> + 'a) -> Pieces<'a> {
    let ends = starts.skip(1).chain([text.len()]);
    Box::new(ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end])))
}

/// Cuts `text` before each line, trimmed, that starts a game. Blank lines are not asked about.
pub fn cut_at_lines<'a>(
    text: &'a str,
    mut starts_a_game: impl FnMut(&str) -> bool + 'a,
) -> Pieces<'a> {
    let mut end = 0;
    let starts = text.split_inclusive('\n').filter_map(move |line| {
        let start = end;
        end += line.len();
        (!line.trim().is_empty() && starts_a_game(line.trim())).then_some(start)
    });
    cut_at(text, starts)
}
