//! The bodies of commands on a game.

use gomoku_rules::{
    ParsePointError, Point,
    referee::{Play, Proposal},
};
use serde::Deserialize;
use serde_json::Number;
use utoipa::ToSchema;

use super::{MAX_PLIES, Ply, start::Points, words::Choice};
use crate::{
    games::{
        Error,
        command::{Command, Target},
    },
    http::{
        ApiError, ApiResult,
        bounded::{Bounded, whole},
        parse::{text, word},
        words::Color,
    },
    players::Name,
};

type Version = Bounded<i64, 0, { i64::MAX.unsigned_abs() }>;
type Count = Bounded<u16, 0, MAX_PLIES>;
type Plies = Bounded<u16, 1, MAX_PLIES>;

/// A body that may say which version of the game it is meant for.
pub trait Versioned {
    fn version(&self) -> Option<i64> {
        None
    }
}

/// Give `point`, or `row` and `col`, or `pass`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"point": "h8"}))]
pub struct MoveRequest {
    /// A column letter and a row number.
    point: Option<String>,
    /// From 1 at the bottom.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 26)]
    row: Option<Number>,
    /// From 1 on the left.
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 26)]
    col: Option<Number>,
    /// In renju, once six stones are down. Two passes in a row draw the game.
    pass: Option<bool>,
    /// The colour that you mean to play. If it is the other's turn, the answer is 409.
    #[serde(default, deserialize_with = "word")]
    color: Option<Color>,
    /// How many moves you saw. If the game has another number, the answer is 409.
    /// Unlike `version`, an offer does not make it stale.
    #[schema(inline)]
    ply: Option<Ply>,
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for MoveRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct UndoRequest {
    /// How many moves to take back, counting each side's.
    #[schema(inline)]
    plies: Option<Plies>,
    /// The side that asks. The undo goes back to before its last move.
    #[serde(default, deserialize_with = "word")]
    color: Option<Color>,
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for UndoRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct SideRequest {
    /// The side that acts, where neither a token nor the AI's seat shows it.
    #[serde(default, deserialize_with = "word")]
    pub color: Option<Color>,
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for SideRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct JoinRequest {
    /// A guest's name. Leave it out to join as the token's owner, or nameless.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// Which seat to take, if both are open.
    #[serde(default, deserialize_with = "word")]
    pub color: Option<Color>,
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for JoinRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

/// Give the one field that the game's `opening_step` calls for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"choice": "white"}))]
pub struct ChoiceRequest {
    /// To `choose`: one of the step's `choices`.
    #[serde(default, deserialize_with = "word")]
    choice: Option<Choice>,
    /// To `declare`: how many fifth stones black is to propose.
    #[schema(inline)]
    count: Option<Count>,
    /// To `propose`: empty points, no two of which make the same shape.
    points: Option<Points>,
    /// To `select`: one of the step's `points`.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>)]
    point: Option<Point>,
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for ChoiceRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct PlainRequest {
    /// The version that you last saw. If the game has changed since, the answer is 409.
    #[schema(inline)]
    version: Option<Version>,
}

impl Versioned for PlainRequest {
    fn version(&self) -> Option<i64> {
        self.version.map(Version::get)
    }
}

impl MoveRequest {
    pub fn command(self) -> ApiResult<Command> {
        let is_pass = self.pass.unwrap_or_default();
        let target = match (self.point, self.row, self.col) {
            (None, None, None) if is_pass => Target::Pass,
            _ if is_pass => return Err(ApiError::invalid("give a point or a pass, not both")),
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
        Ok(Command::Move {
            target,
            color: self.color.map(Into::into),
            ply: self.ply.map(|ply| ply.get().into()),
        })
    }
}

impl UndoRequest {
    pub fn command(&self) -> Command {
        Command::Undo {
            plies: self.plies.map(|plies| plies.get().into()),
            color: self.color.map(Into::into),
        }
    }
}

impl ChoiceRequest {
    pub fn command(self) -> ApiResult<Command> {
        Ok(Command::Choose(match (self.choice, self.count, self.points, self.point) {
            (Some(choice), None, None, None) => Play::Choice(choice.into()),
            (None, Some(count), None, None) => Play::Declare(count.get().into()),
            (None, None, Some(points), None) => {
                let points = points
                    .parse()
                    .map_err(|error| ApiError::invalid(format!("points: {error}")))?;
                Play::Propose(Proposal::new(&points).map_err(Error::from)?)
            }
            (None, None, None, Some(point)) => Play::Select(point),
            (None, None, None, None) => {
                return Err(ApiError::invalid(
                    "choice is missing; give black, white, two_more or ten, or else the count, points or point that opening_step calls for",
                ));
            }
            _ => return Err(ApiError::invalid("give only one of choice, count, points and point")),
        }))
    }
}
