//! What the engine says of a finished game.

use gomoku_engine::Annotation;
use gomoku_rules::Point;
use serde::Serialize;
use utoipa::ToSchema;

use super::rounded;
use crate::{
    analysis::review::Review,
    http::{
        json::{Text, texts},
        words::{Color, mirror},
    },
};

mirror! {
    /// How much win chance a move gave away: none, up to 0.08, up to 0.15, up to 0.3, or more.
    /// A move with a `reason`, and the turning point, are at least an `inaccuracy`.
    Grade = gomoku_engine::Grade { Best, Good, Inaccuracy, Mistake, Blunder }
}

/// What is proven to be wrong with a move: it passed up a five, did not block a four, is not shown
/// to keep a proven win, or gave the opponent one.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum MoveReason {
    MissedFive,
    MissedBlock,
    MissedWin,
    AllowedWin,
}

impl MoveReason {
    const fn of(reason: gomoku_engine::Reason) -> Option<Self> {
        match reason {
            gomoku_engine::Reason::MissedFive => Some(Self::MissedFive),
            gomoku_engine::Reason::MissedBlock => Some(Self::MissedBlock),
            gomoku_engine::Reason::MissedWin => Some(Self::MissedWin),
            gomoku_engine::Reason::AllowedWin => Some(Self::AllowedWin),
            _ => None,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewView {
    moves: Vec<RemarkView>,
    /// The ply from which the winner's chance stayed at 0.9 or more. Null if there is none.
    #[schema(required)]
    decided_at: Option<usize>,
    /// In a game won by a five, the ply of the loser's move that cost most. Otherwise null.
    #[schema(required)]
    turning_point: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Remark)]
struct RemarkView {
    /// The move's number, from 1.
    ply: usize,
    color: Color,
    #[serde(rename = "move")]
    #[schema(value_type = String, example = "h8")]
    played: Text<Point>,
    #[schema(value_type = String, example = "h8")]
    best_move: Text<Point>,
    /// After the move, from 0 to 1.
    black_win_chance: f64,
    verdict: Grade,
    /// Null unless a proof shows that another move was better.
    #[schema(required)]
    reason: Option<MoveReason>,
    /// The proof of `reason`: both sides' moves, up to the five. For `missed_five` and `missed_win`
    /// it is played instead of this move, and for the other two after it.
    #[schema(required, value_type = Option<Vec<String>>)]
    line: Option<Vec<Text<Point>>>,
}

impl From<&Review> for ReviewView {
    fn from(review: &Review) -> Self {
        let view = |(ply, each): (usize, &Annotation)| RemarkView {
            ply,
            color: each.color.into(),
            played: Text(each.remark.played),
            best_move: Text(each.remark.best),
            black_win_chance: rounded(each.remark.black_win_chance),
            verdict: each.remark.grade.into(),
            reason: each.fault.as_ref().and_then(|fault| MoveReason::of(fault.reason)),
            line: each.fault.as_ref().map(|fault| texts(&fault.line)),
        };
        Self {
            moves: (1..).zip(&review.annotations).map(view).collect(),
            decided_at: review.decided_at(),
            turning_point: review.turning_point,
        }
    }
}
