//! The bodies of commands on a game.

use gomoku_rules::{ParsePointError, Point};
use serde::Deserialize;
use serde_json::Number;
use utoipa::ToSchema;

use super::{
    parse::{number, text, whole, word},
    words::{Choice, Color},
};
use crate::{
    app::{Command, Target},
    http::problem::{ApiError, ApiResult},
    model::Name,
};

/// A body that may say which version of the game it is meant for.
pub trait Versioned {
    fn version(&self) -> Option<i64> {
        None
    }
}

/// Declares bodies that have a `version` after their own fields.
macro_rules! bodies {
    ($($(#[$($meta:tt)*])* $name:ident { $($fields:tt)* })*) => {$(
        #[derive(Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $(#[$($meta)*])*
        pub struct $name {
            $($fields)*
            /// The version that you last saw. If the game has changed since, the answer is 409.
            #[serde(default, deserialize_with = "number::<0, { i64::MAX.unsigned_abs() }, _, _>")]
            #[schema(minimum = 0)]
            version: Option<i64>,
        }

        impl Versioned for $name {
            fn version(&self) -> Option<i64> {
                self.version
            }
        }
    )*};
}

bodies! {
    /// Give `point`, or `row` and `col`.
    #[schema(example = json!({"point": "h8"}))]
    MoveRequest {
        /// A column letter and a row number.
        point: Option<String>,
        /// From 1 at the bottom.
        #[schema(value_type = Option<u8>, minimum = 1, maximum = 26)]
        row: Option<Number>,
        /// From 1 on the left.
        #[schema(value_type = Option<u8>, minimum = 1, maximum = 26)]
        col: Option<Number>,
        /// The colour that you mean to play. If it is the other's turn, the answer is 409.
        #[serde(default, deserialize_with = "word")]
        color: Option<Color>,
    }

    #[schema(example = json!({}))]
    UndoRequest {
        /// How many moves to take back, counting each side's.
        #[serde(default, deserialize_with = "number::<1, 676, _, _>")]
        #[schema(minimum = 1, maximum = 676)]
        plies: Option<usize>,
        /// The side that asks. The undo goes back to before its last move.
        #[serde(default, deserialize_with = "word")]
        color: Option<Color>,
    }

    #[schema(example = json!({}))]
    SideRequest {
        /// The side that acts, where neither a token nor the AI's seat shows it.
        #[serde(default, deserialize_with = "word")]
        pub color: Option<Color>,
    }

    #[schema(example = json!({}))]
    JoinRequest {
        /// A guest's name. Leave it out to join as the token's owner, or nameless.
        #[serde(default, deserialize_with = "text")]
        #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
        pub name: Option<Name>,
        /// Which seat to take, if both are open.
        #[serde(default, deserialize_with = "word")]
        pub color: Option<Color>,
    }

    #[schema(example = json!({"choice": "white"}))]
    ChoiceRequest {
        /// One of the game's `swap2.choices`.
        #[serde(default, deserialize_with = "word")]
        #[schema(value_type = Choice, required)]
        choice: Option<Choice>,
    }

    #[schema(example = json!({}))]
    PlainRequest {}
}

impl MoveRequest {
    pub fn command(self) -> ApiResult<Command> {
        let target = match (self.point, self.row, self.col) {
            (Some(point), None, None) => match point.parse() {
                Ok(point) => Target::Point(point),
                Err(ParsePointError::RowOutOfRange(point)) => Target::Nowhere(point),
                Err(error) => return Err(ApiError::invalid(format!("point: {error}"))),
            },
            (None, Some(row), Some(col)) => {
                let small = |number| u8::try_from(whole(number)?).ok();
                let point =
                    small(&row).zip(small(&col)).and_then(|(row, col)| Point::new(row, col));
                point
                    .map_or_else(|| Target::Nowhere(format!("row {row}, col {col}")), Target::Point)
            }
            _ => {
                return Err(ApiError::invalid(
                    r#"give either a point, as in {"point":"h8"}, or a row and a col, as in {"row":8,"col":8}"#,
                ));
            }
        };
        Ok(Command::Move(target, self.color.map(Into::into)))
    }
}

impl UndoRequest {
    pub fn command(&self) -> Command {
        Command::Undo { plies: self.plies, color: self.color.map(Into::into) }
    }
}

impl ChoiceRequest {
    pub fn command(&self) -> ApiResult<Command> {
        let missing = || ApiError::invalid("choice is missing; give black, white or two_more");
        Ok(Command::Choose(self.choice.ok_or_else(missing)?.into()))
    }
}
