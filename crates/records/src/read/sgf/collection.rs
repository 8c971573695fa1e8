//! Finds where each game of an SGF file starts, past broken ones too.

use super::{
    tokens::{self, ROOT_PROPERTIES, Tokens},
    walk,
};
use crate::read::file::{self, Pieces};

pub fn split(text: &str) -> Pieces<'_> {
    let mut search = Search { text, horizon: None };
    let starts = std::iter::successors(tokens::game_start(text), move |&start| search.after(start));
    file::cut_at(text, starts)
}

struct Search<'a> {
    text: &'a str,
    /// Once a game has proved broken, the next root node, which no game may run past. Without it,
    /// each game that lacks a `)` would be followed to the end of the file.
    horizon: Option<usize>,
}

impl Search<'_> {
    /// Where the game after the one at `start` starts.
    fn after(&mut self, start: usize) -> Option<usize> {
        if self.horizon.is_some_and(|horizon| horizon <= start) {
            self.horizon = Some(self.root_after(start));
        }
        let limit = self.horizon.unwrap_or(self.text.len());
        let mut tokens = Tokens::new(&self.text[start..limit], 1);
        let end = if walk(&mut tokens, |_, _, _| Ok(())).is_ok() {
            limit - tokens.bytes_left()
        } else {
            let root = self.root_after(start);
            self.horizon = Some(root);
            root
        };
        Some(end + tokens::game_start(&self.text[end..])?)
    }

    /// Where the first root node after `start` is, or else the end of the text.
    fn root_after(&self, start: usize) -> usize {
        let is_root = |after_bracket: &str| {
            let node =
                after_bracket.trim_start().strip_prefix(';').unwrap_or_default().trim_start();
            ROOT_PROPERTIES.iter().any(|property| node.starts_with(property))
        };
        let mut brackets = self.text[start + 1..].match_indices('(').map(|(at, _)| start + 1 + at);
        brackets.find(|&at| is_root(&self.text[at + 1..])).unwrap_or(self.text.len())
    }
}
