//! What the engine says of a position.

use std::time::Duration;

use gomoku_rules::{Point, Position};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::rounded;
use crate::{
    analysis::{MAX_LINES, MAX_TIME_MS, Options, Report},
    games::{
        Error,
        wire::{
            Ply,
            parts::ForbiddenView,
            start::{BoardSize, Points, SetupRequest, start_position},
        },
    },
    http::{
        bounded::{Bounded, digits},
        json::{Text, texts},
        parse::{object, word},
        words::{Color, Rule},
    },
};

type TimeMs = Bounded<u64, 1, MAX_TIME_MS>;
type Lines = Bounded<u8, 1, MAX_LINES>;

const DEFAULT_MS: u64 = 500;

/// A position, and how hard to look at it. `{}` is the empty board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"moves": "h8 h9 i9 g7 j8 i8", "lines": 2}))]
pub struct AnalysisRequest {
    /// The board's side length; 15 if left out.
    #[schema(inline)]
    size: Option<BoardSize>,
    /// Freestyle if left out.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// Who made the first of `moves`, or is to move after `setup`; black if left out.
    #[serde(default, deserialize_with = "word")]
    first: Option<Color>,
    /// The position, as the moves that lead to it.
    moves: Option<Points>,
    /// The position, as stones.
    #[serde(default, deserialize_with = "object")]
    setup: Option<SetupRequest>,
    /// The most time to think; 500 if left out.
    #[schema(inline)]
    time_ms: Option<TimeMs>,
    /// How many different moves to give a line for; 1 if left out.
    #[schema(inline)]
    lines: Option<Lines>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HintQuery {
    /// The most time to think; 500 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    time_ms: Option<TimeMs>,
    /// How many different moves to give a line for; 1 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    lines: Option<Lines>,
    /// The position after this many moves, which a finished game has too; the present one if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub ply: Option<Ply>,
}

impl AnalysisRequest {
    pub fn into_parts(self) -> Result<(Position, Options), Error> {
        let start = start_position(self.size, self.rule, self.first, self.moves, self.setup)?;
        Ok((start.position()?, options(self.time_ms, self.lines)))
    }
}

impl HintQuery {
    pub fn options(&self) -> Options {
        options(self.time_ms, self.lines)
    }
}

fn options(time_ms: Option<TimeMs>, lines: Option<Lines>) -> Options {
    Options {
        time: Duration::from_millis(time_ms.map_or(DEFAULT_MS, TimeMs::get)),
        lines: lines.map_or(1, |lines| lines.get().into()),
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView {
    /// The side to move, whose chances these are.
    turn: Color,
    best_move: PointView,
    /// Whether the other side has just passed, and to draw by passing back beats `best_move`.
    pass: bool,
    /// From 0 to 1, with a draw as half. It is exactly 0 or 1 only with a `forced_win`.
    win_chance: f64,
    /// Best first. There are fewer than were asked for if the other moves lose at once.
    lines: Vec<LineView>,
    /// Null unless a win is proven against every defence.
    #[schema(required)]
    forced_win: Option<ForcedWinView>,
    /// If the other side is proven to win unless it is stopped: the moves after which no win is found
    /// for it. It is empty if every move loses, and null if no threat is proven.
    #[schema(required, value_type = Option<Vec<String>>)]
    defences: Option<Vec<Text<Point>>>,
    /// The points that black may not play, if black is to move in renju.
    forbidden: Vec<ForbiddenView>,
    /// How many plies were searched in full.
    depth: u8,
    /// How many positions were visited.
    nodes: u64,
    /// How long the engine thought.
    #[schema(value_type = u64)]
    time_ms: u128,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Point, example = json!({"point": "j12", "row": 12, "col": 10}))]
struct PointView {
    #[schema(value_type = String)]
    point: Text<Point>,
    row: u8,
    col: u8,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Line)]
struct LineView {
    /// A move, and the play that is expected to follow.
    #[schema(value_type = Vec<String>)]
    moves: Vec<Text<Point>>,
    win_chance: f64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ForcedWin)]
struct ForcedWinView {
    /// It may be either side.
    winner: Color,
    /// Both sides' moves from this position, up to the five.
    #[schema(value_type = Vec<String>)]
    moves: Vec<Text<Point>>,
}

impl From<Report> for AnalysisView {
    fn from(Report { position, analysis, took }: Report) -> Self {
        let winner = analysis.forced_win.as_ref().map(|proof| proof.winner);
        let line = |(index, line): (usize, &gomoku_engine::Line)| {
            // A proof of a win is for one move. A proof of a loss is for them all.
            let win_chance = match winner.map(|winner| winner == position.turn()) {
                Some(true) if index == 0 => 1.0,
                Some(false) => 0.0,
                _ => rounded(line.score.win_chance()).clamp(0.001, 0.999),
            };
            LineView { moves: texts(&line.moves), win_chance }
        };
        let lines: Vec<_> = analysis.lines.iter().enumerate().map(line).collect();
        let best = analysis.lines[0].moves[0];
        Self {
            turn: position.turn().into(),
            best_move: PointView { point: Text(best), row: best.row(), col: best.col() },
            pass: analysis.should_pass,
            win_chance: if analysis.should_pass { 0.5 } else { lines[0].win_chance },
            lines,
            forced_win: analysis.forced_win.map(|proof| ForcedWinView {
                winner: proof.winner.into(),
                moves: texts(&proof.moves),
            }),
            defences: analysis.defences.as_deref().map(texts),
            forbidden: ForbiddenView::all(&position),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: took.as_millis(),
        }
    }
}
