//! What the engine says of a finished game.

use gomoku_engine::Remark;
use gomoku_rules::Point;
use serde::Serialize;
use utoipa::ToSchema;

use super::rounded;
use crate::{
    analysis::review::Review,
    http::{json::Text, words::mirror},
};

mirror! {
    /// How much win chance a move gave away: none, up to 0.08, up to 0.15, up to 0.3, or more.
    Grade = gomoku_engine::Grade { Best, Good, Inaccuracy, Mistake, Blunder }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewView {
    moves: Vec<RemarkView>,
    /// The ply from which the winner's chance stayed at 0.9 or more. Null if there is none.
    #[schema(required)]
    decided_at: Option<usize>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Remark)]
struct RemarkView {
    /// The move's number, from 1.
    ply: usize,
    #[serde(rename = "move")]
    #[schema(value_type = String, example = "h8")]
    played: Text<Point>,
    #[schema(value_type = String, example = "h8")]
    best_move: Text<Point>,
    /// After the move, from 0 to 1.
    black_win_chance: f64,
    verdict: Grade,
}

impl From<Review> for ReviewView {
    fn from(review: Review) -> Self {
        let view = |(ply, remark): (usize, &Remark)| RemarkView {
            ply,
            played: Text(remark.played),
            best_move: Text(remark.best),
            black_win_chance: rounded(remark.black_win_chance),
            verdict: remark.grade.into(),
        };
        Self {
            moves: (1..).zip(&review.remarks).map(view).collect(),
            decided_at: review.decided_at(),
        }
    }
}
