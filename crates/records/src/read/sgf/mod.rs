//! The Smart Game Format. Of a game's variations, the first at each branch is its main line.

mod collection;
mod go;
mod outcome;
mod properties;
mod tokens;

use properties::Properties;
use tokens::{Token, Tokens};

use super::{
    MAX_NESTING, Result,
    draft::Draft,
    file::{Excerpt, TextFormat},
};

pub const FORMAT: TextFormat = TextFormat { matches, split: collection::split, read };

fn matches(text: &str) -> bool {
    tokens::game_start(text).is_some()
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut tokens = Tokens::new(game.text, game.line);
    let mut properties = Properties::default();
    tokens.skip_prose()?;
    walk(&mut tokens, |name, value, line| properties.read(name, value, line))?;
    tokens.skip_prose()?;
    Ok(properties.finish())
}

/// Goes through one game, and gives `visit` each value on its main line, with its name and line.
fn walk(
    tokens: &mut Tokens<'_>,
    mut visit: impl FnMut(&str, &str, usize) -> Result<()>,
) -> Result<()> {
    let (mut depth, mut on_main_line, mut name) = (0, true, None);
    loop {
        match tokens.next()? {
            Token::Open if depth > MAX_NESTING => {
                return Err(tokens.fault(format!("variations nest more than {MAX_NESTING} deep")));
            }
            Token::Open => (depth, name) = (depth + 1, None),
            Token::Close if depth == 1 => return Ok(()),
            Token::Close => (depth, on_main_line, name) = (depth - 1, false, None),
            Token::Name(written) => name = Some(properties::canonical(written)),
            Token::Value(value) => {
                let name = name.as_ref().ok_or_else(|| tokens.fault("a value has no property"))?;
                if on_main_line {
                    visit(name, value, tokens.line)?;
                }
            }
        }
    }
}
