//! What the engine says of a finished game.

use gomoku_engine::Remark;
use gomoku_rules::{self as rules, Point};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Text, analysis::rounded, words::Grade};

/// A game is decided from the move after which the winner's chance stays at least this.
const DECIDED: f32 = 0.9;

#[derive(Serialize, ToSchema)]
pub struct Review {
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

impl From<(Vec<Remark>, Option<rules::Color>)> for Review {
    fn from((remarks, winner): (Vec<Remark>, Option<rules::Color>)) -> Self {
        let is_decided = |remark: &&Remark| match winner {
            Some(rules::Color::Black) => remark.black_win_chance >= DECIDED,
            Some(rules::Color::White) => remark.black_win_chance <= 1.0 - DECIDED,
            None => false,
        };
        let decided = remarks.iter().rev().take_while(is_decided).count();
        let view = |(ply, remark): (usize, &Remark)| RemarkView {
            ply,
            played: Text(remark.played),
            best_move: Text(remark.best),
            black_win_chance: rounded(remark.black_win_chance),
            verdict: remark.grade.into(),
        };
        Self {
            moves: (1..).zip(&remarks).map(view).collect(),
            decided_at: (decided > 0).then(|| remarks.len() - decided + 1),
        }
    }
}
