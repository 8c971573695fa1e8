//! PlayOK's text: tags such as `[Black "name"]`, then numbered moves and a score.
//!
//! The tags and the score name the seats, which swap2 may have given the other colour.

use gomoku_rules::{Color, Rule, Seat};

use super::{
    Games, ReadError, Result,
    draft::{Draft, FileSize},
    error::quoted,
    moves::{MoveList, Score},
};

/// The `GameType` of a game with the swap2 opening.
const SWAP2: &str = "61";
/// Swap2 has settled the colours by the time that there are more stones than this.
const OPENING_STONES: usize = 5;

enum Piece<'a> {
    Tag { name: &'a str, value: &'a str },
    Moves(&'a str),
}

pub fn matches(text: &str) -> bool {
    text.trim_start().lines().next().and_then(tag).is_some()
}

pub fn read(text: &str, wanted: usize) -> Games {
    // A game starts at the first tag after any moves.
    let (mut count, mut in_tags, mut game) = (0, false, Ok(Game::default()));
    for (line, piece) in pieces(text) {
        let is_tag = matches!(piece, Piece::Tag { .. });
        count += usize::from(is_tag && !in_tags);
        in_tags = is_tag;
        if count == wanted + 1
            && let Ok(chosen) = &mut game
            && let Err(error) = chosen.read(line, &piece)
        {
            game = Err(error);
        }
    }
    Games { count, chosen: (wanted < count).then(|| game.and_then(Game::finish)) }
}

/// The tags and the runs of moves, each with its line's number.
fn pieces(text: &str) -> impl Iterator<Item = (usize, Piece<'_>)> {
    (1..).zip(text.lines()).flat_map(|(line, mut rest)| {
        std::iter::from_fn(move || {
            rest = rest.trim_start();
            let whole = || Some((Piece::Moves(rest), "")).filter(|_| !rest.is_empty());
            let (piece, after) = tag(rest).or_else(whole)?;
            rest = after;
            Some((line, piece))
        })
    })
}

/// The tag that `text` starts with, and what follows it.
fn tag(text: &str) -> Option<(Piece<'_>, &str)> {
    let (name, rest) = text.strip_prefix('[')?.split_once('"')?;
    let name = Some(name.trim()).filter(|name| name.starts_with(char::is_alphabetic))?;
    let closes = |(at, _): (usize, _)| Some((at, rest[at + 1..].trim_start().strip_prefix(']')?));
    let (end, after) = rest.match_indices('"').find_map(closes)?;
    Some((Piece::Tag { name, value: rest[..end].trim() }, after))
}

#[derive(Default)]
struct Game {
    list: MoveList,
    /// By seat.
    names: [String; 2],
    score: Option<Score>,
    swap2: bool,
}

impl Game {
    fn read(&mut self, line: usize, piece: &Piece<'_>) -> Result<()> {
        let (name, value) = match *piece {
            Piece::Moves(text) if text.starts_with('[') => {
                let cause = format!("{} is not a tag such as [Black \"name\"]", quoted(text));
                return Err(ReadError::at_line(line, cause));
            }
            Piece::Moves(text) => return self.list.read_line(line, text),
            Piece::Tag { name, value } => (name.to_ascii_lowercase(), value),
        };
        match name.as_str() {
            "black" if value != "?" => self.names[0] = value.replace("\\\"", "\""),
            "white" if value != "?" => self.names[1] = value.replace("\\\"", "\""),
            "result" => self.score = Score::parse(value),
            "rule" | "rules" => self.list.draft.rule = Some(value.into()),
            "size" => self.list.draft.size = Some(FileSize { text: value.into(), line }),
            "gametype" => {
                let mut fields = value.split(',').map(str::trim);
                self.swap2 = fields.next() == Some(SWAP2);
                self.list.draft.size =
                    fields.next().map(|text| FileSize { text: text.into(), line });
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Draft> {
        let MoveList { mut draft, black, score, .. } = self.list;
        if draft.moves().is_empty() && score.is_none() {
            return Err(ReadError::invalid("the game has tags, but neither moves nor a score"));
        }
        draft.rule.get_or_insert_with(|| Rule::Standard.to_string());
        let is_unsettled = self.swap2 && draft.moves().len() > OPENING_STONES;
        let black = black.or((!is_unsettled).then_some(Seat::One));
        if let Some(black) = black {
            draft.name(Color::Black, &self.names[black.index()]);
            draft.name(Color::White, &self.names[(!black).index()]);
        } else {
            draft.warnings.push("The swap2 choice is missing, so the names are left out.".into());
        }
        let doubt = match (score, self.score) {
            (None, Some(_)) => Some("The moves end without a score, so the file may be cut short."),
            (Some(score), Some(tag)) if score != tag => {
                Some("The score and the Result tag differ, so neither is kept.")
            }
            _ => None,
        };
        draft.warnings.extend(doubt.map(String::from));
        draft.result = score.filter(|_| doubt.is_none()).and_then(|score| score.claim(black));
        Ok(draft)
    }
}
