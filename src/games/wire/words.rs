//! The enums in a game.

use gomoku_rules::{self as rules, referee};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{games, http::words::mirror, stats::PlayerResult};

mirror! {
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

/// How the first stones are placed and the colours are settled. `taraguchi10`, `soosyrv8`, `yamaguchi`
/// and `rif` are for renju on 15, and `swap`, `swap2` and `pro` for the other rules.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Opening {
    Free,
    Swap2,
    Swap,
    Pro,
    Rif,
    Yamaguchi,
    Soosyrv8,
    Taraguchi10,
}

/// The colour that a seat takes or keeps, or else to place two more stones or to propose ten.
#[derive(Debug, Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    Black,
    White,
    TwoMore,
    Ten,
}

impl From<Opening> for referee::Opening {
    fn from(opening: Opening) -> Self {
        match opening {
            Opening::Free => Self::Free,
            Opening::Swap2 => Self::Swap2,
            Opening::Swap => Self::Swap,
            Opening::Pro => Self::Pro,
            Opening::Rif => Self::Rif,
            Opening::Yamaguchi => Self::Yamaguchi,
            Opening::Soosyrv8 => Self::Soosyrv8,
            Opening::Taraguchi10 => Self::Taraguchi10,
        }
    }
}

impl From<referee::Opening> for Opening {
    fn from(opening: referee::Opening) -> Self {
        use Opening::{Free, Pro, Rif, Soosyrv8, Swap, Swap2, Taraguchi10, Yamaguchi};

        let mut all = [Free, Swap2, Swap, Pro, Rif, Yamaguchi, Soosyrv8, Taraguchi10].into_iter();
        all.find(|&word| opening == word.into())
            .expect("a game's opening was asked for by its word")
    }
}

impl From<Choice> for referee::Choice {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Black => Self::Take(rules::Color::Black),
            Choice::White => Self::Take(rules::Color::White),
            Choice::TwoMore => Self::TwoMore,
            Choice::Ten => Self::Ten,
        }
    }
}

impl Choice {
    pub fn among(choices: &[referee::Choice]) -> Vec<Self> {
        let all = [Self::Black, Self::White, Self::TwoMore, Self::Ten];
        all.into_iter().filter(|&word| choices.contains(&word.into())).collect()
    }
}
