//! The body of `POST /games`.

use std::time::Duration;

use gomoku_engine::Level;
use gomoku_rules::{Terms, TimeControl};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    commands::Versioned,
    parse::{number, object, text, word},
    start::{Points, SetupRequest, start_position},
    words::{Color, Opening, Rule},
};
use crate::{
    app::{Error, NewGame, Sitter},
    model::Name,
};

/// Every field is optional: `{}` is a person with black against the AI at level 3.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"size": 15, "rule": "freestyle", "black": {"name": "Ana"}, "white": {"ai_level": 3}}))]
pub struct GameRequest {
    /// The board's side length; 15 if left out.
    #[serde(default, deserialize_with = "number::<5, 26, _, _>")]
    #[schema(minimum = 5, maximum = 26)]
    size: Option<u8>,
    /// Freestyle if left out.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// Who moves first; black if left out. In renju, white needs a `setup`.
    #[serde(default, deserialize_with = "word")]
    first: Option<Color>,
    /// A person if left out.
    #[serde(default, deserialize_with = "object")]
    black: Option<SeatRequest>,
    /// The AI if left out, or a person if black is the AI.
    #[serde(default, deserialize_with = "object")]
    white: Option<SeatRequest>,
    /// Makes the AI's replies repeatable at levels 1 to 7.
    #[serde(default, deserialize_with = "number::<0, { u64::MAX }, _, _>")]
    #[schema(format = "uint64", maximum = 18_446_744_073_709_551_615_u64)]
    seed: Option<u64>,
    /// A start position, as the moves that lead to it. Such a game enters no record.
    moves: Option<Points>,
    /// A start position, as stones, with `first` to move. Such a game enters no record.
    #[serde(default, deserialize_with = "object")]
    setup: Option<SetupRequest>,
    /// For two people.
    #[serde(default, deserialize_with = "object")]
    clock: Option<ClockRequest>,
    /// Free if left out. Swap2 is not for renju.
    #[serde(default, deserialize_with = "word")]
    opening: Option<Opening>,
    /// For registered players and the AI, on size 15 or more, with no seed or start position.
    rated: Option<bool>,
    /// Lists the game for anyone before it has finished, to join or to watch.
    public: Option<bool>,
}

/// Give one field, or none for a person with no name.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeatRequest {
    /// A guest, or a registered player. Without their token, naming one is a challenge.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    name: Option<Name>,
    /// The AI, at this level.
    #[serde(default, deserialize_with = "number::<1, 8, _, _>")]
    #[schema(minimum = 1, maximum = 8)]
    ai_level: Option<u8>,
    /// Leaves the seat for anyone to join.
    open: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ClockRequest {
    /// Each side's time, in seconds.
    #[serde(default, deserialize_with = "number::<1, 604_800, _, _>")]
    #[schema(value_type = u64, required, minimum = 1, maximum = 604_800)]
    initial_s: Option<u64>,
    /// Seconds added after each move; 0 if left out.
    #[serde(default, deserialize_with = "number::<0, 86_400, _, _>")]
    #[schema(maximum = 86_400)]
    increment_s: Option<u64>,
}

impl Versioned for GameRequest {}

impl TryFrom<GameRequest> for NewGame {
    type Error = Error;

    fn try_from(request: GameRequest) -> Result<Self, Error> {
        let black = request.black.unwrap_or_default().sitter("black")?;
        let white = match (request.white, &black) {
            (Some(seat), _) => seat.sitter("white")?,
            (None, Sitter::Ai(_)) => Sitter::Person(None),
            (None, _) => Sitter::Ai(Level::default()),
        };
        Ok(Self {
            start: start_position(
                request.size,
                request.rule,
                request.first,
                request.moves,
                request.setup,
            )?,
            terms: Terms {
                opening: request.opening.map(Into::into).unwrap_or_default(),
                time_control: request.clock.as_ref().map(ClockRequest::time_control).transpose()?,
            },
            sitters: [black, white],
            seed: request.seed,
            rated: request.rated.unwrap_or_default(),
            public: request.public.unwrap_or_default(),
        })
    }
}

impl SeatRequest {
    fn sitter(self, field: &str) -> Result<Sitter, Error> {
        match (self.name, self.ai_level.and_then(Level::new), self.open.unwrap_or_default()) {
            (name, None, false) => Ok(Sitter::Person(name)),
            (None, Some(level), false) => Ok(Sitter::Ai(level)),
            (None, None, true) => Ok(Sitter::Open),
            _ => Err(Error::Invalid(format!("{field}: give only one of name, ai_level and open"))),
        }
    }
}

impl ClockRequest {
    fn time_control(&self) -> Result<TimeControl, Error> {
        let initial = self.initial_s.ok_or_else(|| {
            Error::invalid("clock: initial_s is missing; give each side's seconds")
        })?;
        Ok(TimeControl {
            initial: Duration::from_secs(initial),
            increment: Duration::from_secs(self.increment_s.unwrap_or(0)),
        })
    }
}
