//! What a file says, before the rules have been applied to it.

use std::fmt;

use gomoku_rules::{Color, Point, Size};

use super::{ReadError, Result, error::quoted};
use crate::Ending;

/// More moves than any board holds. A game has failed to replay by then, so the rest are not kept.
const MAX_MOVES: usize = Size::MAX.area() + 2;
/// How much of a name is kept.
const NAME_CHARS: usize = 100;

#[derive(Debug, Default)]
pub struct Draft {
    /// The rule, in the file's own words.
    pub rule: Option<String>,
    pub size: Option<FileSize>,
    pub turn: Option<Color>,
    /// In order. No colour clears the point.
    pub setup: Vec<(Spot, Option<Color>)>,
    moves: Vec<Move>,
    names: [Option<String>; 2],
    pub result: Option<Claim>,
    pub warnings: Vec<String>,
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
    pub line: usize,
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

/// A result that a file states.
#[derive(Debug, Clone, Copy)]
pub enum Claim {
    Clear(Ending),
    /// Somebody won, and the file does not tell which colour.
    SomebodyWon,
    /// Words that are not understood.
    Unclear,
}

impl Draft {
    pub fn push(&mut self, step: Move) {
        let repeats_a_pass =
            step.spot.is_none() && self.moves.last().is_some_and(|last| last.spot.is_none());
        if self.moves.len() < MAX_MOVES && !repeats_a_pass {
            self.moves.push(step);
        }
    }

    /// Gives a warning that a file could cause without end, unless there is one already.
    pub fn warn_once(&mut self, warning: String) {
        if self.warnings.is_empty() {
            self.warnings.push(warning);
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

    /// Keeps `name` as one line of text that cannot reorder what is around it.
    pub fn name(&mut self, color: Color, name: &str) {
        let reorders = |c: &char| matches!(c, '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let breaks = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
        let visible = name.trim().chars().filter(|c| !reorders(c)).take(NAME_CHARS);
        let line: String = visible.map(|c| if breaks(c) { ' ' } else { c }).collect();
        self.names[color.index()] = Some(line.trim().to_owned()).filter(|name| !name.is_empty());
    }

    pub fn take_names(&mut self) -> [Option<String>; 2] {
        std::mem::take(&mut self.names)
    }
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
