//! The Smart Game Format. Of a game's variations, the first at each branch is its main line.

mod properties;
mod tokens;

use tokens::{Token, Tokens};

use super::{Games, MAX_NESTING, Result, draft::Draft};

pub fn matches(text: &str) -> bool {
    tokens::game_start(text).is_some()
}

pub fn read(text: &str, wanted: usize) -> Result<Games> {
    let (mut tokens, mut games) = (Tokens::new(text), Games { count: 0, chosen: None });
    while tokens.seek_game()? {
        let mut draft = (games.count == wanted).then(|| Ok(Draft::default()));
        let walked = walk(&mut tokens, |name, value, line| {
            if let Some(Ok(so_far)) = &mut draft
                && let Err(error) = properties::read(so_far, name, value, line)
            {
                draft = Some(Err(error));
            }
        });
        games.count += 1;
        match walked {
            Ok(()) => games.chosen = games.chosen.or(draft),
            // Past broken brackets no game can be found, but the wanted one is whole.
            Err(_) if games.chosen.is_some() => break,
            Err(error) => return Err(error),
        }
    }
    Ok(games)
}

/// Goes through one game, and gives `visit` each value on its main line, with its name and line.
fn walk(tokens: &mut Tokens<'_>, mut visit: impl FnMut(&str, &str, usize)) -> Result<()> {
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
                    visit(name, value, tokens.line);
                }
            }
        }
    }
}
