//! A position, as a new game or an analysis gives it.

use gomoku_rules::{ParsePointError, Point, Setup, Size, Start, parse_points};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{
    games::{Error, StartPosition},
    http::{
        bounded::Bounded,
        words::{Color, Rule},
    },
};

pub type BoardSize = Bounded<u8, { Size::MIN.get() as u64 }, { Size::MAX.get() as u64 }>;

/// A list such as `["h8", "i9"]`, or one string such as `"h8i9"` or `"h8 i9"`.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = r#"expected points, as in ["h8","i9"] or "h8 i9""#)]
pub enum Points {
    List(Vec<String>),
    Text(String),
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SetupRequest {
    black: Option<Points>,
    white: Option<Points>,
}

pub fn start_position(
    size: Option<BoardSize>,
    rule: Option<Rule>,
    first: Option<Color>,
    moves: Option<Points>,
    setup: Option<SetupRequest>,
) -> Result<StartPosition, Error> {
    if moves.is_some() && setup.is_some() {
        return Err(Error::invalid("give moves or setup as the position, not both"));
    }
    let size = size
        .map(|size| Size::new(size.get()))
        .transpose()
        .map_err(Error::invalid)?
        .unwrap_or_default();
    let SetupRequest { black, white } = setup.unwrap_or_default();
    let start = Start {
        rule: rule.map(Into::into).unwrap_or_default(),
        size,
        first: first.map(Into::into).unwrap_or_default(),
        setup: Setup {
            black: points("setup.black", black, size)?,
            white: points("setup.white", white, size)?,
        },
    };
    Ok(StartPosition { start, moves: points("moves", moves, size)? })
}

impl Points {
    pub fn parse(self) -> Result<Vec<Point>, ParsePointError> {
        match self {
            Self::List(list) => list.iter().map(|point| point.parse()).collect(),
            Self::Text(text) => parse_points(&text),
        }
    }
}

pub fn points(field: &str, points: Option<Points>, size: Size) -> Result<Vec<Point>, Error> {
    let parsed = points.map_or(Ok(Vec::new()), Points::parse);
    parsed.map_err(|error| match error {
        ParsePointError::RowOutOfRange(point) => {
            Error::OffBoard { what: format!("{field}: {point}"), size }
        }
        _ => Error::Invalid(format!("{field}: {error}")),
    })
}
