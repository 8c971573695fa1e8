//! SGF's brackets, property names and values. It keeps no stack, so nesting costs nothing.

use crate::read::{ReadError, Result, error::quoted};

/// Properties that only a game's first node has.
pub const ROOT_PROPERTIES: [&str; 5] = ["GM[", "FF[", "CA[", "SZ[", "AP["];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// The name of the property that the values after it belong to.
    Name(&'a str),
    /// As written, escapes included.
    Value(&'a str),
}

pub struct Tokens<'a> {
    rest: &'a str,
    /// The line on which the last token started.
    pub line: usize,
    /// The line on which `rest` starts.
    next_line: usize,
}

impl<'a> Tokens<'a> {
    /// `text` starts on `line`.
    pub const fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line, next_line: line }
    }

    pub const fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Skips any text before the next game, or the end.
    pub fn skip_prose(&mut self) -> Result<()> {
        let start = game_start(self.rest);
        let skipped = &self.rest[..start.unwrap_or(self.rest.len())];
        let mut nodes = skipped.match_indices(';').map(|(at, _)| at);
        if let Some(stray) = nodes.find(|&at| starts_a_property(&skipped[at + 1..])) {
            self.take(stray);
            let cause = "a node lies outside the game's brackets; a ( is missing, or a ) is extra";
            return Err(ReadError::at_line(self.next_line, cause));
        }
        self.take(skipped.len());
        Ok(())
    }

    /// The next token of a game. The `;` between nodes says nothing that matters, and some omit it.
    pub fn next(&mut self) -> Result<Token<'a>> {
        self.take(self.rest.len() - self.rest.trim_start_matches(is_padding).len());
        if self.rest.is_empty() {
            return Err(self.fault("the game has no closing )"));
        }
        self.line = self.next_line;
        let (token, length) = match self.rest.as_bytes() {
            [b'(', ..] => (Token::Open, 1),
            [b')', ..] => (Token::Close, 1),
            [b'[', value @ ..] => {
                let end = value_length(value)
                    .filter(|&end| !runs_into_a_game(&self.rest[1..=end]))
                    .ok_or_else(|| self.fault("a [ is never closed"))?;
                (Token::Value(&self.rest[1..=end]), end + 2)
            }
            _ if starts_a_property(self.rest) => {
                let length = name_length(self.rest);
                (Token::Name(&self.rest[..length]), length)
            }
            _ => {
                let found = quoted(self.rest.lines().next().unwrap_or_default());
                return Err(self.fault(format!("{found} is not a property such as B[hh]")));
            }
        };
        self.take(length);
        Ok(token)
    }

    pub fn fault(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at_line(self.line, cause)
    }

    fn take(&mut self, length: usize) {
        let (taken, rest) = self.rest.split_at(length);
        self.next_line += taken.matches('\n').count();
        self.rest = rest;
    }
}

/// Where the first `(` that opens a game is, as opposed to one in prose.
pub fn game_start(text: &str) -> Option<usize> {
    let opens = |rest: &str| {
        let (rest, root) = (rest.trim_start(), ["GM", "FF", "SZ", "CA", "AP", "AB", "B", "W"]);
        rest.starts_with(';')
            || starts_a_property(rest) && root.contains(&&rest[..name_length(rest)])
    };
    text.match_indices('(').map(|(at, _)| at).find(|&at| opens(&text[at + 1..]))
}

const fn is_padding(c: char) -> bool {
    c.is_whitespace() || c == ';'
}

fn name_length(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_alphanumeric).count()
}

fn starts_a_property(text: &str) -> bool {
    let text = text.trim_start();
    let length = name_length(text);
    length > 0 && text[length..].trim_start().starts_with('[')
}

/// Whether a value ends as in `C[cut short(;GM[4]`, where the `]` is that of the next game.
fn runs_into_a_game(value: &str) -> bool {
    let before = value.trim_end_matches(|c| c != '[' && c != ']');
    ROOT_PROPERTIES
        .iter()
        .find_map(|property| before.strip_suffix(property)?.trim_end().strip_suffix(';'))
        .is_some_and(|before| before.trim_end().ends_with('('))
}

/// How far it is to the `]` that is not escaped.
fn value_length(value: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match value.get(at)? {
            b']' => return Some(at),
            b'\\' => 2,
            _ => 1,
        };
    }
}
