//! The enums in a game.

use gomoku_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{games, http::words::mirror, stats::PlayerResult};

mirror! {
    /// With `swap2`, the opener places three stones and the other seat chooses a colour.
    Opening = rules::Opening { Free, Swap2 }
    /// Why renju forbids a point to black.
    Foul = rules::Foul { Overline, DoubleFour, DoubleThree }
    /// What ended a game. `recorded` is a result that a file or the operator gave.
    Reason = rules::Reason { Five, NoMoves, Resignation, Agreement, Timeout, Recorded }
    /// A game is `waiting` until both seats are taken.
    Status = games::Status { Waiting, Playing, Finished, Aborted }
    /// A summary is a game without its stones.
    View = games::View { Full, Summary }
    /// How a counted game went for a player.
    Outcome = PlayerResult { Win, Loss, Draw }
}

/// An answer to a swap2 position.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Black,
    White,
    TwoMore,
}

impl From<Choice> for rules::Choice {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Black => Self::Take(rules::Color::Black),
            Choice::White => Self::Take(rules::Color::White),
            Choice::TwoMore => Self::TwoMore,
        }
    }
}
