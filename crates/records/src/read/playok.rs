//! PlayOK's text: tags such as `[Black "name"]`, then numbered moves and a score.
//!
//! The tags and the score name the seats, which swap2 may have given the other colour.

use gomoku_rules::{Color, Rule, Seat};

use super::{
    ReadError, Result,
    draft::{Draft, FileSize, label},
    error::quoted,
    file::{self, Excerpt, Pieces, TextFormat},
    moves::MoveList,
    result::{self, Claim, Score},
    rule,
};

pub const FORMAT: TextFormat = TextFormat { matches, split, read };

/// The `GameType` of a game with the swap2 opening.
const SWAP2: &str = "61";
/// Swap2 has settled the colours by the time that there are more stones than this.
const OPENING_STONES: usize = 5;

enum Piece<'a> {
    Tag { name: &'a str, value: &'a str },
    Moves(&'a str),
}

fn matches(text: &str) -> bool {
    tag(file::first_line(text)).is_some()
}

/// A game starts at the first tag after any moves, or at a second first tag, if it had no moves.
fn split(text: &str) -> Pieces<'_> {
    let mut opening_tag = None;
    file::cut_at_lines(text, move |line| {
        let mut starts_a_game = false;
        for (index, piece) in pieces(line).enumerate() {
            match piece {
                Piece::Tag { name, .. } if index == 0 => {
                    starts_a_game = opening_tag.as_deref().is_none_or(|first| first == name);
                    if starts_a_game {
                        opening_tag = Some(name.to_owned());
                    }
                }
                // A broken tag is not the end of the tags.
                Piece::Moves(text) if !text.starts_with('[') => opening_tag = None,
                Piece::Tag { .. } | Piece::Moves(_) => {}
            }
        }
        starts_a_game
    })
}

fn read(excerpt: Excerpt<'_>) -> Result<Draft> {
    let mut game = Game::default();
    for (line, text) in excerpt.lines() {
        pieces(text).try_for_each(|piece| game.read(line, &piece))?;
    }
    game.finish()
}

/// A line's tags, and then its moves.
fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        rest = rest.trim_start();
        if rest.is_empty() {
            return None;
        }
        let (piece, after) = tag(rest).unwrap_or((Piece::Moves(rest), ""));
        rest = after;
        Some(piece)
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
    /// The words of the `Termination` tag, in lower case.
    termination: Vec<String>,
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
        let draft = &mut self.list.draft;
        match name.as_str() {
            "black" => self.names[0] = known(value).unwrap_or_default(),
            "white" => self.names[1] = known(value).unwrap_or_default(),
            "date" => draft.info.date = known(value),
            "round" => draft.info.round = known(value),
            "event" => {
                draft.info.event = known(value);
                draft.hint = rule::mentioned("event", value);
            }
            "result" => self.score = Score::parse(value),
            "termination" => {
                let text = known(value).unwrap_or_default().to_lowercase();
                self.termination = text.split([' ', ',', '.']).map(String::from).collect();
            }
            "rule" | "rules" | "variant" => draft.rule = Some(value.into()),
            "size" | "boardsize" => draft.size = Some(FileSize { text: value.into(), line }),
            "gametype" => {
                let mut fields = value.split(',').map(str::trim);
                self.swap2 = fields.next() == Some(SWAP2);
                draft.size = fields.next().map(|text| FileSize { text: text.into(), line });
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(self) -> Result<Draft> {
        let MoveList { mut draft, black, score, .. } = self.list;
        match score {
            _ if !draft.moves().is_empty() => {}
            None => {
                return Err(ReadError::invalid("the game has tags, but neither moves nor a score"));
            }
            Some(Score::Unfinished) => {}
            Some(_) => return Err(ReadError::invalid("the game has a score, but no moves")),
        }
        draft.usual_rule = Some(Rule::Standard);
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
        apply_termination(&self.termination, &mut draft);
        Ok(draft)
    }
}

/// A tag's text, unless it only holds a place, as `?`, `-` and `????.??.??` do.
fn known(value: &str) -> Option<String> {
    let holds_a_place = value.starts_with(['?', '-']) && value.chars().all(|c| "?-.".contains(c));
    if holds_a_place { None } else { label(&value.replace("\\\"", "\"")) }
}

/// Adds how the game was lost. Programs that write white's points first give themselves away here,
/// as in `[Result "0-1"]` with `[Termination "Black win by five connection"]`.
fn apply_termination(words: &[String], draft: &mut Draft) {
    let stated_winner = words.windows(2).find_map(|pair| {
        let color = Color::ALL.into_iter().find(|color| color.to_string() == pair[0])?;
        match pair[1].as_str() {
            "win" | "wins" | "won" => Some(color),
            "loses" | "lost" | "resigns" | "resigned" | "forfeits" => Some(!color),
            _ => None,
        }
    });
    match (draft.result, stated_winner) {
        (Some(Claim::Won(winner, _)), stated) if stated.is_none_or(|stated| stated == winner) => {
            let termination = words.iter().find_map(|word| result::termination(word));
            draft.result = Some(Claim::Won(winner, termination));
        }
        (Some(Claim::Won(..) | Claim::Drawn), Some(_)) => {
            draft.result = None;
            let doubt = "The score and the Termination tag differ, so neither is kept.";
            draft.warnings.push(doubt.to_owned());
        }
        _ => {}
    }
}
