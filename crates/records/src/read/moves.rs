//! Lists of moves as people paste them, which is also how PlayOK writes a game's moves.

use gomoku_rules::{Color, ParsePointError, Seat, parse_points};

use super::{
    ReadError, Result,
    draft::{Claim, Draft, Move, Spot},
    error::quoted,
};
use crate::Ending;

/// A list, as far as it has been read.
#[derive(Default)]
pub struct MoveList {
    pub draft: Draft,
    /// The seat that took black, if the list has a swap2 choice.
    pub black: Option<Seat>,
    /// The result, once it has been read.
    pub score: Option<Score>,
    /// The last move number.
    number: usize,
    /// Whether the last word was a swap2 choice.
    just_chose: bool,
}

/// How a list can end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Score {
    Won(Seat),
    Drawn,
    Unfinished,
}

impl Score {
    pub fn parse(word: &str) -> Option<Self> {
        match word {
            "1-0" | "1:0" => Some(Self::Won(Seat::One)),
            "0-1" | "0:1" => Some(Self::Won(Seat::Two)),
            "1/2-1/2" | "½-½" => Some(Self::Drawn),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }

    /// What it says of the colours, given the seat that played black.
    pub fn claim(self, black: Option<Seat>) -> Option<Claim> {
        let winner = match (self, black) {
            (Self::Unfinished, _) => return None,
            (Self::Won(_), None) => return Some(Claim::SomebodyWon),
            (Self::Won(seat), Some(black)) if seat == black => Some(Color::Black),
            (Self::Won(_), Some(_)) => Some(Color::White),
            (Self::Drawn, _) => None,
        };
        Some(Claim::Clear(Ending::recorded(winner)))
    }
}

pub fn read(text: &str) -> Result<Draft> {
    let mut list = MoveList::default();
    for (line, words) in (1..).zip(text.lines()) {
        list.read_line(line, words).map_err(|error| match error {
            ReadError::Invalid(cause) if list.draft.moves().is_empty() => ReadError::Invalid(format!(
                "the file is not SGF, psq, PlayOK text, a grid or a list of moves; as a list, {cause}"
            )),
            error => error,
        })?;
    }
    if list.draft.moves().is_empty() {
        return Err(ReadError::invalid("the file holds no move; write moves as in \"h8 i9\""));
    }
    // Some write black's points first, and some white's.
    list.draft.result = list.score.and_then(|score| score.claim(None));
    Ok(list.draft)
}

impl MoveList {
    pub fn read_line(&mut self, line: usize, text: &str) -> Result<()> {
        let separates = |c: char| c.is_whitespace() || ",;，、\"'[]".contains(c);
        let mut words = text.split(separates).filter(|word| !word.is_empty());
        words.try_for_each(|word| {
            self.read_word(line, word).map_err(|cause| ReadError::at_line(line, cause))
        })
    }

    fn read_word(&mut self, line: usize, word: &str) -> std::result::Result<(), String> {
        if self.score.is_some() {
            return Err(format!(
                "{} comes after the result; give one game at a time",
                quoted(word)
            ));
        }
        self.score = Score::parse(word);
        let word = if self.score.is_some() { "" } else { self.after_number(word)? };
        if word.is_empty() {
            return Ok(());
        }
        let names = |(_, name): &(_, &str)| word.eq_ignore_ascii_case(name);
        let chosen =
            Color::ALL.into_iter().zip(["black", "white"]).find(names).map(|(color, _)| color);
        // Beside a swap2 choice, `--` is the seat that has nothing to do, and not a pass.
        if chosen.is_some() {
            self.draft.take_back_a_pass();
        }
        let (stones, just_chose) = (self.draft.moves().len(), std::mem::take(&mut self.just_chose));
        match (chosen, stones) {
            (Some(color), 3 | 5) if self.black.is_none() => {
                let chooser = if stones == 3 { Seat::Two } else { Seat::One };
                self.black = Some(if color == Color::Black { chooser } else { !chooser });
                self.just_chose = true;
            }
            (Some(color), _) => {
                return Err(format!(
                    "{color} is chosen after {stones} stones; swap2 has one choice, after 3 or 5"
                ));
            }
            (None, _) if word == "--" && just_chose => {}
            (None, _) if word == "--" || word.eq_ignore_ascii_case("pass") => {
                self.draft.push(Move { spot: None, color: None, line });
            }
            (None, _) => {
                for point in parse_points(word).map_err(|error| not_a_point(&error))? {
                    self.draft.push(Move { spot: Some(Spot::Point(point)), color: None, line });
                }
            }
        }
        Ok(())
    }

    /// What follows a move number such as `12.`. A gap in the numbers means that moves are missing.
    fn after_number<'a>(&mut self, word: &'a str) -> std::result::Result<&'a str, String> {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &word[..word.len() - rest.len()];
        if digits.is_empty() {
            return Ok(word);
        }
        self.number += 1;
        let in_place = self.number > 1 || self.draft.moves().is_empty();
        if digits.parse() != Ok(self.number) || !in_place {
            return Err(format!("{} is not a point, nor the next move number", quoted(word)));
        }
        Ok(rest.strip_prefix(['.', ')', ':']).unwrap_or(rest))
    }
}

fn not_a_point(error: &ParsePointError) -> String {
    match error {
        ParsePointError::Malformed(word) => {
            format!(
                "{} is not a point; write a column letter and a row number, such as h8",
                quoted(word)
            )
        }
        ParsePointError::RowOutOfRange(word) => format!("{} is off every board", quoted(word)),
        other => other.to_string(),
    }
}
