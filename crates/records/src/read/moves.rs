//! Lists of moves as people paste them, which is also how PlayOK writes a game's moves.

use gomoku_rules::{Color, ParsePointError, Seat, parse_points};

use super::{
    ReadError, Result,
    draft::{Draft, Move, Spot},
    error::quoted,
    file::{self, Excerpt, TextFormat},
    result::Score,
};

pub const FORMAT: TextFormat = TextFormat { matches, split: file::whole, read };

/// These part moves as spaces do.
const SEPARATORS: &str = ",;、。|\"'“”‘’[]→";
/// These join moves into one word, as in `h8-i9`.
const DASHES: [char; 5] = ['-', '–', '—', '>', '/'];
/// What commentators put after a move.
const ANNOTATIONS: [char; 5] = ['!', '?', '#', '+', '.'];
/// Signs for a colour, which need no space around them.
const BLACK_SIGNS: [char; 3] = ['黑', '黒', '●'];
const WHITE_SIGNS: [char; 2] = ['白', '○'];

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
    /// The colour that the list gives the next move.
    color: Option<Color>,
    /// Whether the list gives colours, so that "black" and "white" are not swap2 choices.
    has_colors: bool,
}

fn matches(text: &str) -> bool {
    !text.trim().is_empty()
}

fn read(game: Excerpt<'_>) -> Result<Draft> {
    let mut list = MoveList::default();
    for (line, words) in game.lines() {
        list.read_line(line, words).map_err(|error| match error {
            ReadError::Invalid(cause) if list.draft.moves().is_empty() => ReadError::Invalid(format!(
                "the file is not SGF, psq or any other known format; as a list of moves, {cause}"
            )),
            error => error,
        })?;
    }
    if let Some(color) = list.color {
        return Err(ReadError::invalid(format!(
            "the list ends on {color}, with no point after it"
        )));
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
        plain(text).split_whitespace().try_for_each(|word| {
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
        if self.score.is_some() {
            return Ok(());
        }
        let word = self.after_number(word)?;
        if word.is_empty() {
            return Ok(());
        }
        let just_chose = std::mem::take(&mut self.just_chose);
        let is_a_choice = !self.has_colors && !self.draft.moves().is_empty();
        match word.to_ascii_lowercase().as_str() {
            "black" if is_a_choice => self.choose(Color::Black)?,
            "white" if is_a_choice => self.choose(Color::White)?,
            "b" | "black" => self.give_color(Color::Black),
            "w" | "white" => self.give_color(Color::White),
            // Beside a swap2 choice, `--` is the seat that has nothing to do, and not a pass.
            "--" if just_chose => {}
            "--" | "pass" => self.push(None, line),
            // In a numbered table, a dash may stand for a move.
            "-" if self.number > 0 => {
                return Err("\"-\" is not a point; write a pass as pass".into());
            }
            _ if word.contains("--") => return Err(format!("{} is not a point", quoted(word))),
            _ => {
                for part in word.split(DASHES) {
                    let points = parse_points(part.trim_end_matches(ANNOTATIONS));
                    for point in points.map_err(|error| not_a_point(&error))? {
                        self.push(Some(Spot::Point(point)), line);
                    }
                }
            }
        }
        Ok(())
    }

    fn push(&mut self, spot: Option<Spot>, line: usize) {
        self.draft.push(Move { spot, color: self.color.take(), line: Some(line) });
    }

    fn give_color(&mut self, color: Color) {
        self.color = Some(color);
        self.has_colors = true;
    }

    /// Notes the colour that a seat takes in swap2.
    fn choose(&mut self, color: Color) -> std::result::Result<(), String> {
        self.draft.take_back_a_pass();
        let chooser = match (self.draft.moves().len(), self.black) {
            (3, None) => Seat::Two,
            (5, None) => Seat::One,
            (stones, _) => {
                return Err(format!(
                    "{color} is chosen after {stones} stones; swap2 has one choice, after 3 or 5"
                ));
            }
        };
        self.black = Some(if color == Color::Black { chooser } else { !chooser });
        self.just_chose = true;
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

/// `text` with ASCII for full-width characters, spaces for separators, and `B` or `W` for a colour's sign.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut follows_a_sign = false;
    for c in text.chars().map(narrow) {
        match c {
            _ if c.is_ascii_alphanumeric() || c == ' ' => plain.push(c),
            _ if BLACK_SIGNS.contains(&c) => plain.push_str(" B "),
            _ if WHITE_SIGNS.contains(&c) => plain.push_str(" W "),
            // As in 黑方: and 白棋.
            '方' | '棋' | ':' if follows_a_sign => continue,
            ':' if plain.ends_with(|last: char| last.is_ascii_alphabetic()) => plain.push(' '),
            _ if SEPARATORS.contains(c) => plain.push(' '),
            _ => plain.push(c),
        }
        follows_a_sign = BLACK_SIGNS.contains(&c) || WHITE_SIGNS.contains(&c);
    }
    plain
}

/// The ASCII character of which `c` is the full-width form, or else `c`.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => {
            char::from_u32(u32::from(c) - u32::from('！') + u32::from('!')).unwrap_or(c)
        }
        _ => c,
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
