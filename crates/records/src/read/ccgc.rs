//! The record of China's university computer-games contest:
//! `{[C5][first team][second team][result][date and place][event];B(H,8);W(H,9)}`.
//!
//! The teams and the result name seats, which a swap may have given the other colour.

use gomoku_rules::{Color, Rule, Seat};

use super::{
    ReadError, Result,
    draft::{Draft, Move, Seats, Spot, label},
    error::quoted,
    file::{self, Excerpt, Pieces, TextFormat},
    result::{self, Claim},
    rule::Hint,
};

pub const FORMAT: TextFormat = TextFormat { matches, split, read };

/// The contest's code for five in a row.
const GAME_CODE: &str = "C5";

fn matches(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('['))
}

fn split(text: &str) -> Pieces<'_> {
    let braces = text.match_indices('{').map(|(at, _)| at);
    file::cut_at(text, braces.filter(|&at| matches(&text[at..])))
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut cursor = Cursor { rest: game.text, line: game.line };
    cursor.skip("{");
    let mut draft = header(&mut cursor)?;
    while !cursor.skip("}") {
        if cursor.rest.is_empty() {
            return Err(cursor.fault("the game has no closing }"));
        }
        // The contest's own programs rate moves, as in `B(H,8)MARK[1]`.
        if cursor.skip("MARK") {
            cursor.enclosed("[", ']');
        } else if !cursor.skip(";") {
            draft.push(stone(&mut cursor)?);
        }
    }
    cursor.skip_space();
    if !cursor.rest.is_empty() {
        return Err(cursor.unexpected("comes after the game's closing }"));
    }
    Ok(draft)
}

fn header(cursor: &mut Cursor<'_>) -> Result<Draft> {
    let mut field = || cursor.enclosed("[", ']').unwrap_or_default().trim();
    let [code, first, second, outcome, date_and_place, event] = [(); 6].map(|()| field());
    if !code.eq_ignore_ascii_case(GAME_CODE) {
        let cause = format!("the game is {}; five in a row is [{GAME_CODE}]", quoted(code));
        return Err(cursor.fault(cause));
    }
    let winner = match outcome {
        "先手胜" => Some(Seat::One),
        "后手胜" => Some(Seat::Two),
        _ => None,
    };
    let mut draft = Draft::on_15();
    draft.result = match outcome {
        "" => None,
        _ if winner.is_some() => Some(Claim::SomebodyWon),
        _ if result::is_draw(outcome) => Some(Claim::Drawn),
        _ => Some(Claim::Unclear),
    };
    draft.names = [label(first), label(second)];
    draft.seats = Some(Seats { winner });
    draft.info.date = date(date_and_place);
    draft.info.event = label(event);
    draft.hint = Some(Hint { rule: Rule::Renju, reason: "the contest has forbidden moves".into() });
    Ok(draft)
}

/// The words that start with a digit, as the date and the time do and the place does not.
fn date(date_and_place: &str) -> Option<String> {
    let text = label(date_and_place)?;
    let is_numeric = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
    label(&text.split_whitespace().take_while(is_numeric).collect::<Vec<_>>().join(" "))
}

/// A move such as `B(H,8)`.
fn stone(cursor: &mut Cursor<'_>) -> Result<Move> {
    let start = *cursor;
    let not_a_move = || start.unexpected("is not a move such as B(H,8)");
    let color = if cursor.skip("B") {
        Color::Black
    } else if cursor.skip("W") {
        Color::White
    } else {
        return Err(not_a_move());
    };
    let place = cursor.enclosed("(", ')').and_then(|place| place.split_once([',', '，']));
    let (column, row) = place.ok_or_else(not_a_move)?;
    let point = format!("{}{}", column.trim(), row.trim()).parse().map_err(|_| not_a_move())?;
    Ok(Move { spot: Some(Spot::Point(point)), color: Some(color), line: Some(start.line) })
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a str,
    /// The line on which `rest` starts.
    line: usize,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn skip_space(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    /// Skips any space, and then `word` in either letter case if it comes next.
    fn skip(&mut self, word: &str) -> bool {
        self.skip_space();
        let is_next =
            self.rest.get(..word.len()).is_some_and(|next| next.eq_ignore_ascii_case(word));
        if is_next {
            self.take(word.len());
        }
        is_next
    }

    /// What lies between two brackets, if they come next. One that is never closed takes the rest.
    fn enclosed(&mut self, open: &str, close: char) -> Option<&'a str> {
        if !self.skip(open) {
            return None;
        }
        let length = self.rest.find(close).map_or(self.rest.len(), |end| end + close.len_utf8());
        self.take(length).strip_suffix(close)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> ReadError {
        ReadError::at_line(self.line, cause)
    }

    fn unexpected(&self, cause: &str) -> ReadError {
        self.fault(format!("{} {cause}", quoted(file::first_line(self.rest))))
    }
}
