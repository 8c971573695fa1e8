//! The body of `POST /games`.

use std::time::Duration;

use gomoku_engine::{Level, Strength};
use gomoku_rules::{Deadlines, TimeControl, referee::Terms};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    commands::Versioned,
    start::{BoardSize, Points, SetupRequest, start_position},
    words::Opening,
};
use crate::{
    games::{
        Error,
        create::{NewGame, SeatSpec},
    },
    http::{
        bounded::Bounded,
        parse::{object, text, word},
        words::{Color, Rule},
    },
    players::Name,
};

pub type AiLevel = Bounded<u8, { Level::MIN.get() as u64 }, { Level::MAX.get() as u64 }>;
pub type AiRating = Bounded<u16, { Strength::MIN_RATING as u64 }, { Strength::MAX_RATING as u64 }>;
pub const MAX_DEADLINE_S: u64 = 365 * 86_400;

type DeadlineSeconds = Bounded<u64, 1, MAX_DEADLINE_S>;
type Seed = Bounded<u64, 0, { u64::MAX }>;
type InitialSeconds = Bounded<u64, 1, 604_800>;
type IncrementSeconds = Bounded<u64, 0, 86_400>;

/// Every field is optional: `{}` is a person with black against the AI at level 3.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"size": 15, "rule": "freestyle", "black": {"name": "Ana"}, "white": {"ai_level": 3}}))]
pub struct GameRequest {
    /// The board's side length; 15 if left out.
    #[schema(inline)]
    size: Option<BoardSize>,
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
    #[schema(inline)]
    seed: Option<Seed>,
    /// A start position, as the moves that lead to it. Such a game enters no record.
    moves: Option<Points>,
    /// A start position, as stones, with `first` to move. Such a game enters no record.
    #[serde(default, deserialize_with = "object")]
    setup: Option<SetupRequest>,
    /// The AI's own time is not kept.
    #[serde(default, deserialize_with = "object")]
    clock: Option<ClockRequest>,
    /// Limits on a single turn, with or without a clock.
    #[serde(default, deserialize_with = "object")]
    deadlines: Option<DeadlinesRequest>,
    /// Free if left out.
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
    /// A registered player, and nobody else. Without their token, it is a challenge.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    player: Option<Name>,
    /// The AI, at this level.
    #[schema(inline)]
    ai_level: Option<AiLevel>,
    /// The AI, at this strength on the scale of the levels' ratings.
    #[schema(inline)]
    ai_rating: Option<AiRating>,
    /// Leaves the seat for anyone to join.
    open: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ClockRequest {
    /// Each side's time, in seconds.
    #[schema(inline, required, nullable = false)]
    initial_s: Option<InitialSeconds>,
    /// Seconds added after each move; 0 if left out.
    #[schema(inline)]
    increment_s: Option<IncrementSeconds>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct DeadlinesRequest {
    /// Seconds for each seat's first move. Missing it aborts the game.
    #[schema(inline)]
    first_move_s: Option<DeadlineSeconds>,
    /// Seconds for each later move, and for the first if that has no limit. Missing a later one loses.
    #[schema(inline)]
    move_s: Option<DeadlineSeconds>,
}

impl From<DeadlinesRequest> for Deadlines {
    fn from(request: DeadlinesRequest) -> Self {
        let duration = |seconds: DeadlineSeconds| Duration::from_secs(seconds.get());
        let mut deadlines = Self::default();
        deadlines.first_move = request.first_move_s.map(duration);
        deadlines.each_move = request.move_s.map(duration);
        deadlines
    }
}

impl Versioned for GameRequest {}

impl TryFrom<GameRequest> for NewGame {
    type Error = Error;

    fn try_from(request: GameRequest) -> Result<Self, Error> {
        let black = request.black.unwrap_or_default().spec("black")?;
        let white = match (request.white, &black) {
            (Some(seat), _) => seat.spec("white")?,
            (None, SeatSpec::Ai(_)) => SeatSpec::Person(None),
            (None, _) => SeatSpec::Ai(Level::default().into()),
        };
        Ok(Self {
            start: start_position(
                request.size,
                request.rule,
                request.first,
                request.moves,
                request.setup,
            )?,
            terms: Terms::new(
                request.opening.map(Into::into).unwrap_or_default(),
                request.clock.as_ref().map(ClockRequest::time_control).transpose()?,
            ),
            deadlines: request.deadlines.unwrap_or_default().into(),
            seats: [black, white],
            seed: request.seed.map(Seed::get),
            rated: request.rated.unwrap_or_default(),
            public: request.public.unwrap_or_default(),
        })
    }
}

impl SeatRequest {
    fn spec(self, field: &str) -> Result<SeatSpec, Error> {
        let ai = strength(self.ai_level, self.ai_rating)?;
        match (self.name, self.player, ai, self.open.unwrap_or_default()) {
            (name, None, None, false) => Ok(SeatSpec::Person(name)),
            (None, Some(player), None, false) => Ok(SeatSpec::Player(player)),
            (None, None, Some(strength), false) => Ok(SeatSpec::Ai(strength)),
            (None, None, None, true) => Ok(SeatSpec::Open),
            _ => Err(Error::Invalid(format!(
                "{field}: give only one of name, player, ai_level, ai_rating and open"
            ))),
        }
    }
}

pub fn strength(
    level: Option<AiLevel>,
    rating: Option<AiRating>,
) -> Result<Option<Strength>, Error> {
    match (level, rating) {
        (Some(_), Some(_)) => Err(Error::invalid("give only one of ai_level and ai_rating")),
        (Some(level), None) => Ok(Level::new(level.get()).map(Strength::from)),
        (None, rating) => Ok(rating.and_then(|rating| Strength::from_rating(rating.get()))),
    }
}

impl ClockRequest {
    pub fn time_control(&self) -> Result<TimeControl, Error> {
        let initial = self.initial_s.ok_or_else(|| {
            Error::invalid("clock: initial_s is missing; give each side's seconds")
        })?;
        Ok(TimeControl {
            initial: Duration::from_secs(initial.get()),
            increment: Duration::from_secs(self.increment_s.map_or(0, IncrementSeconds::get)),
        })
    }
}
