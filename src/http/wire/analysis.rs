//! What the engine says of a position.

use std::time::Duration;

use gomoku_engine::Analysis;
use gomoku_rules::{Point, Position};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    Text,
    parse::{digits, number, object, word},
    parts::{ForbiddenView, texts},
    start::{Points, SetupRequest, start_position},
    words::{Color, Rule},
};
use crate::{
    app::{Depth, Error},
    http::limits::{ANALYSIS_LINES, ANALYSIS_MS},
};

const DEFAULT_MS: u64 = 500;

/// A position, and how hard to look at it. `{}` is the empty board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"moves": "h8 h9 i9 g7 j8 i8", "lines": 2}))]
pub struct AnalysisRequest {
    /// The board's side length; 15 if left out.
    #[serde(default, deserialize_with = "number::<5, 26, _, _>")]
    #[schema(minimum = 5, maximum = 26)]
    size: Option<u8>,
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
    #[serde(default, deserialize_with = "number::<1, ANALYSIS_MS, _, _>")]
    #[schema(minimum = 1, maximum = 10_000)]
    time_ms: Option<u64>,
    /// How many different moves to give a line for; 1 if left out.
    #[serde(default, deserialize_with = "number::<1, ANALYSIS_LINES, _, _>")]
    #[schema(minimum = 1, maximum = 5)]
    lines: Option<usize>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct HintQuery {
    /// The most time to think; 500 if left out.
    #[serde(default, deserialize_with = "digits::<1, ANALYSIS_MS, _, _>")]
    #[param(minimum = 1, maximum = 10_000)]
    time_ms: Option<u64>,
    /// How many different moves to give a line for; 1 if left out.
    #[serde(default, deserialize_with = "digits::<1, ANALYSIS_LINES, _, _>")]
    #[param(minimum = 1, maximum = 5)]
    lines: Option<usize>,
}

impl AnalysisRequest {
    pub fn into_parts(self) -> Result<(Position, Depth), Error> {
        let start = start_position(self.size, self.rule, self.first, self.moves, self.setup)?;
        Ok((start.position()?, HintQuery { time_ms: self.time_ms, lines: self.lines }.depth()))
    }
}

impl HintQuery {
    pub fn depth(&self) -> Depth {
        Depth {
            time: Duration::from_millis(self.time_ms.unwrap_or(DEFAULT_MS)),
            lines: self.lines.unwrap_or(1),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisView {
    /// The side to move, whose chances these are.
    turn: Color,
    best_move: PointView,
    /// From 0 to 1, with a draw as half. It is exactly 0 or 1 only with a `forced_win`.
    win_chance: f64,
    /// Best first. There are fewer than were asked for if the other moves lose at once.
    lines: Vec<LineView>,
    /// Null unless a win is proven against every defence.
    #[schema(required)]
    forced_win: Option<ForcedWinView>,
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

impl From<(Position, Analysis, Duration)> for AnalysisView {
    fn from((position, analysis, took): (Position, Analysis, Duration)) -> Self {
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
            win_chance: lines[0].win_chance,
            lines,
            forced_win: analysis.forced_win.map(|proof| ForcedWinView {
                winner: proof.winner.into(),
                moves: texts(&proof.moves),
            }),
            forbidden: ForbiddenView::all(&position),
            depth: analysis.depth,
            nodes: analysis.nodes,
            time_ms: took.as_millis(),
        }
    }
}

pub fn rounded(chance: f32) -> f64 {
    (f64::from(chance) * 1000.0).round() / 1000.0
}
