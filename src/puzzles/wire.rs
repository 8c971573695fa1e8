//! Puzzles and verdicts, as clients see them.

use gomoku_puzzles::{Goal, Judgement, Puzzle, PuzzleId, Status};
use gomoku_rules::{Point, Size};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{choice::Wish, store::FirstTry};
use crate::{
    games::{
        self,
        wire::{
            game::rows,
            parts::{ForbiddenView, SetupView},
            start::{Points, points},
        },
    },
    http::{
        bounded::{Bounded, digits},
        json::{Text, Time, texts},
        parse::word,
        words::{Color, Rule},
    },
};

type WantedRating = Bounded<u16, 0, 4_000>;

/// In `vcf`, each stone before the five must make a four. In `vct`, any move may be played.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum PuzzleGoal {
    Vcf,
    Vct,
}

impl From<Goal> for PuzzleGoal {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Vcf => Self::Vcf,
            Goal::Vct => Self::Vct,
            _ => unreachable!("{goal:?} has no word in the API"),
        }
    }
}

impl From<PuzzleGoal> for Goal {
    fn from(goal: PuzzleGoal) -> Self {
        match goal {
            PuzzleGoal::Vcf => Self::Vcf,
            PuzzleGoal::Vct => Self::Vct,
        }
    }
}

/// `continue` is a right move that is not yet the five.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum AttemptStatus {
    Continue,
    Solved,
    Wrong,
}

impl From<Status> for AttemptStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Continue => Self::Continue,
            Status::Solved => Self::Solved,
            Status::Wrong => Self::Wrong,
            _ => unreachable!("{status:?} has no word in the API"),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct NextQuery {
    /// Any if left out. Caro has no puzzles.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    rule: Option<Rule>,
    /// Either if left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    goal: Option<PuzzleGoal>,
    /// The rating to be near. If left out, it is your own at the puzzles, or any without a token.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    rating: Option<WantedRating>,
}

impl From<NextQuery> for Wish {
    fn from(query: NextQuery) -> Self {
        Self {
            rule: query.rule.map(Into::into),
            goal: query.goal.map(Into::into),
            rating: query.rating.map(|rating| rating.get().into()),
        }
    }
}

/// The side to move wins by force.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
pub struct PuzzleView {
    /// It is the same on every server, and in later releases.
    #[schema(value_type = String)]
    id: Text<PuzzleId>,
    rule: Rule,
    /// The board's side length.
    size: u8,
    setup: SetupView,
    /// The solver's colour.
    turn: Color,
    /// `board[row - 1][col - 1]` is `.`, `X` for black or `O` for white.
    board: Vec<String>,
    /// The points that black may not play, if black is to move in renju.
    forbidden: Vec<ForbiddenView>,
    goal: PuzzleGoal,
    /// How many stones the solver has, the five included. No fewer meet the goal.
    moves: u8,
    /// From which of the AI's levels solve it, and on their scale. It is not from people.
    rating: u16,
}

impl From<&Puzzle> for PuzzleView {
    fn from(puzzle: &Puzzle) -> Self {
        let position = puzzle.position();
        Self {
            id: Text(puzzle.id()),
            rule: position.rule().into(),
            size: position.size().get(),
            setup: SetupView::of(&puzzle.start().setup).expect("a puzzle has stones"),
            turn: position.turn().into(),
            board: rows(&position),
            forbidden: ForbiddenView::all(&position),
            goal: puzzle.goal().into(),
            moves: puzzle.moves(),
            rating: puzzle.rating(),
        }
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"moves": ["b9"]}))]
pub struct AttemptRequest {
    /// The line so far: your moves and the replies to them, ending with your latest.
    moves: Points,
}

impl AttemptRequest {
    pub fn into_line(self, size: Size) -> Result<Vec<Point>, games::Error> {
        points("moves", Some(self.moves), size)
    }
}

/// The verdict on a line's last move, or on its first wrong one.
#[derive(Serialize, ToSchema)]
#[schema(as = PuzzleVerdict)]
pub struct VerdictView {
    status: AttemptStatus,
    /// The most stubborn defence to a right move, or the refutation of a wrong one. Null once solved.
    #[schema(value_type = Option<String>, required)]
    reply: Option<Text<Point>>,
    /// After the move and the reply.
    board: Vec<String>,
    /// The points that black may not play next, if black is the solver in renju.
    forbidden: Vec<ForbiddenView>,
}

impl From<Judgement> for VerdictView {
    fn from(judgement: Judgement) -> Self {
        Self {
            status: judgement.status.into(),
            reply: judgement.reply.map(Text),
            board: rows(&judgement.position),
            forbidden: ForbiddenView::all(&judgement.position),
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = PuzzleSolution)]
pub struct SolutionView {
    /// Both sides' moves, up to the five. Other lines may be right too.
    #[schema(value_type = Vec<String>)]
    moves: Vec<Text<Point>>,
}

impl SolutionView {
    pub fn new(line: &[Point]) -> Self {
        Self { moves: texts(line) }
    }
}

/// How a first try at a puzzle ended.
#[derive(Serialize, ToSchema)]
#[schema(as = PuzzleTry)]
pub struct FirstTryView {
    /// The puzzle's `id`.
    #[schema(value_type = String)]
    puzzle: Text<PuzzleId>,
    solved: bool,
    #[schema(value_type = String, format = DateTime)]
    at: Time,
}

impl From<FirstTry> for FirstTryView {
    fn from(FirstTry { puzzle, solved, ended_at }: FirstTry) -> Self {
        Self { puzzle: Text(puzzle), solved, at: Time(ended_at) }
    }
}
