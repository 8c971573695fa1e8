//! What a file says, before the rules have been applied to it.

use std::fmt;

use gomoku_rules::{Color, Point, Rule, Seat, Size};

use super::{ReadError, Result, error::quoted, result::Claim, rule::Hint};
use crate::Info;

/// More turns than any board holds, with a pass after each stone. A game has failed to replay by
/// then, so the rest are not kept.
const MAX_MOVES: usize = 3 * Size::MAX.area();
/// How many times a fault that keeps recurring is pointed out.
const MAX_REPEATS: usize = 3;
/// How much of a name, date, event or round is kept.
const LABEL_CHARS: usize = 100;

#[derive(Debug, Default)]
pub struct Draft {
    /// The rule, in the file's own words.
    pub rule: Option<String>,
    /// A rule that something else in the file points to.
    pub hint: Option<Hint>,
    /// Whether a renju program wrote the file. Such programs save other rules too.
    pub may_be_renju: bool,
    /// Whether the file is analysis and not a game, so that no move in it was a foul that lost.
    pub is_a_study: bool,
    /// The rule of every file in this format that names no other.
    pub usual_rule: Option<Rule>,
    pub size: Option<FileSize>,
    pub turn: Option<Color>,
    /// In order. No colour clears the point.
    pub setup: Vec<(Spot, Option<Color>)>,
    moves: Vec<Move>,
    /// Black's and white's.
    pub names: [Option<String>; 2],
    /// Set if `names` are those of the seats, which may have swapped colours.
    pub seats: Option<Seats>,
    pub info: Info,
    pub result: Option<Claim>,
    /// Why the game seems to be one of go.
    pub sign_of_go: Option<&'static str>,
    pub warnings: Vec<String>,
}

/// What ties seats to colours, in a file that does not.
#[derive(Debug, Clone, Copy)]
pub struct Seats {
    pub winner: Option<Seat>,
}

/// A size as it is written, which the caller may yet override.
#[derive(Debug)]
pub struct FileSize {
    pub text: String,
    pub line: usize,
}

#[derive(Debug, Clone, Copy)]
pub struct Move {
    /// None for a pass.
    pub spot: Option<Spot>,
    /// Where the file says.
    pub color: Option<Color>,
    /// None in a binary file.
    pub line: Option<usize>,
}

/// A place that may not be on the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spot {
    Point(Point),
    /// Counted from 1 at the top left, so that its row depends on the size.
    FromTop {
        x: i32,
        y: i32,
    },
    /// SGF's `tt`, which is a pass on a board too small to have that point.
    Tt,
}

impl Draft {
    pub fn push(&mut self, step: Move) {
        // Two passes end a game, so a third says nothing, and a flood of them must not hide a stone.
        let is_third_pass =
            matches!(self.moves[..], [.., a, b] if [a, b, step].iter().all(|m| m.spot.is_none()));
        if self.moves.len() < MAX_MOVES && !is_third_pass {
            self.moves.push(step);
        }
    }

    /// Adds a stone whose column and row count from 0 at the top left.
    pub fn push_from_zero(&mut self, column: i32, row: i32, line: Option<usize>) {
        let spot = Spot::FromTop { x: column.saturating_add(1), y: row.saturating_add(1) };
        self.push(Move { spot: Some(spot), color: None, line });
    }

    /// A draft in a format that has one size.
    pub fn on_15() -> Self {
        Self { size: Some(FileSize { text: "15".into(), line: 1 }), ..Self::default() }
    }

    /// Gives a warning that a file could cause without end, unless there are enough already.
    pub fn warn_sparingly(&mut self, warning: fmt::Arguments<'_>) {
        if self.warnings.len() < MAX_REPEATS {
            self.warnings.push(warning.to_string());
        }
    }

    pub fn take_back_a_pass(&mut self) {
        self.moves.pop_if(|last| last.spot.is_none());
    }

    /// Moves each stone a step to the right and down.
    pub fn shift_moves(&mut self) {
        for step in &mut self.moves {
            if let Some(Spot::FromTop { x, y }) = &mut step.spot {
                (*x, *y) = (*x + 1, *y + 1);
            }
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn name(&mut self, color: Color, name: &str) {
        self.names[color.index()] = label(name);
    }
}

/// `text` as one short line that cannot reorder what is around it, unless it is blank.
pub fn label(text: &str) -> Option<String> {
    let reorders = |c: &char| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
    let visible = text.trim().chars().filter(|c| !reorders(c)).take(LABEL_CHARS);
    let line: String = visible.map(|c| if breaks(c) { ' ' } else { c }).collect();
    Some(line.trim().to_owned()).filter(|line| !line.is_empty())
}

impl FileSize {
    /// Reads `15`, `15x15` or `15:15`.
    pub fn parse(&self) -> Result<Size> {
        let text = self.text.as_str();
        let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
        let side = width.trim().parse().ok().filter(|_| width.trim() == height.trim());
        side.and_then(|side| Size::new(side).ok()).ok_or_else(|| {
            let (size, min, max) = (quoted(text), Size::MIN, Size::MAX);
            let cause =
                format!("the size is {size}; boards are square, from {min} to {max} a side");
            ReadError::at_line(self.line, cause)
        })
    }
}

impl Move {
    /// Where the stone goes, unless the move is a pass.
    pub fn stone(&self, size: Size) -> Option<Spot> {
        self.spot.filter(|&spot| spot != Spot::Tt || spot.on(size).is_some())
    }
}

impl Spot {
    pub fn on(self, size: Size) -> Option<Point> {
        let point = match self {
            Self::Point(point) => point,
            Self::Tt => return Self::FromTop { x: 20, y: 20 }.on(size),
            Self::FromTop { x, y } => {
                let row = (i32::from(size.get()) + 1).checked_sub(y)?;
                Point::new(row.try_into().ok()?, x.try_into().ok()?)?
            }
        };
        size.contains(point).then_some(point)
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(f),
            Self::Tt => f.write_str("tt"),
            Self::FromTop { x, y } => write!(f, "column {x}, row {y} from the top,"),
        }
    }
}
