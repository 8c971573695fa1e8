//! The API's enums.

use gomoku_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model;

/// Declares a wire enum with the same variants as a domain enum. The conversions are exhaustive, so
/// a rename in the domain fails to compile instead of changing the API.
macro_rules! mirror {
    ($($(#[$doc:meta])* $name:ident = $domain:ty { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }

        impl From<$domain> for $name {
            fn from(value: $domain) -> Self {
                match value { $(<$domain>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $domain {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    )*};
}

mirror! {
    /// Black is `X` on the board, and white is `O`.
    Color = rules::Color { Black, White }
    /// What wins. `GET /rules` describes each.
    Rule = rules::Rule { Freestyle, Standard, Renju, Caro }
    /// With `swap2`, the opener places three stones and the other seat chooses a colour.
    Opening = rules::Opening { Free, Swap2 }
    /// Why renju forbids a point to black.
    Foul = rules::Foul { Overline, DoubleFour, DoubleThree }
    /// What ended a game. `recorded` is an imported result that the board does not show.
    Reason = rules::Reason { Five, NoMoves, Resignation, Agreement, Timeout, Recorded }
    /// A game is `waiting` until both seats are taken.
    Status = model::Status { Waiting, Playing, Finished, Aborted }
    /// How much win chance a move gave away: none, up to 0.08, up to 0.15, up to 0.3, or more.
    Grade = gomoku_engine::Grade { Best, Good, Inaccuracy, Mistake, Blunder }
    /// How a counted game went for a player.
    Outcome = model::Verdict { Win, Loss, Draw }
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
