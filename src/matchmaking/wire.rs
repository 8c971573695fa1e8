//! Seeks as JSON.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{MAX_WAIT_S, seek::Seek};
use crate::{
    games::{
        Arrangement, GameId,
        wire::{
            arrangement::ArrangementRequest,
            new_game::{ClockRequest, DeadlinesRequest},
            start::BoardSize,
            words::Opening,
        },
    },
    http::{
        ApiError, ApiResult,
        bounded::{Bounded, digits},
        json::{Text, Time},
        parse::{object, word},
        words::Rule,
    },
};

/// So that whoever is matched with someone who has just left is soon free again.
const DEFAULT_FIRST_MOVE_S: u64 = 30;

pub type WaitSeconds = Bounded<u64, 0, MAX_WAIT_S>;

/// Every field is optional. Seeks are paired only if all but `rating_range` come to the same.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"rated": true, "clock": {"initial_s": 300, "increment_s": 3}}))]
pub struct SeekRequest {
    /// Freestyle if left out.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// The board's side length; 15 if left out.
    #[schema(inline)]
    size: Option<BoardSize>,
    /// Free if left out.
    #[serde(default, deserialize_with = "word")]
    opening: Option<Opening>,
    #[serde(default, deserialize_with = "object")]
    clock: Option<ClockRequest>,
    /// `first_move_s` is 30 if left out.
    #[serde(default, deserialize_with = "object")]
    deadlines: Option<DeadlinesRequest>,
    rated: Option<bool>,
    #[serde(default, deserialize_with = "object")]
    rating_range: Option<RatingRange>,
}

/// The opponent's rating under the rule, which is 1500 for a newcomer. Both ends are included.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RatingRange {
    min: Option<f64>,
    max: Option<f64>,
}

impl SeekRequest {
    pub fn into_parts(self) -> ApiResult<(Arrangement, RangeInclusive<f64>)> {
        let RatingRange { min, max } = self.rating_range.unwrap_or_default();
        let range = min.unwrap_or(f64::MIN)..=max.unwrap_or(f64::MAX);
        if range.is_empty() {
            return Err(ApiError::invalid("rating_range: min is above max"));
        }
        let Self { rule, size, opening, clock, deadlines, rated, .. } = self;
        let game = ArrangementRequest { rule, size, opening, clock, deadlines, rated };
        Ok((game.arrangement(DEFAULT_FIRST_MOVE_S)?, range))
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SeekQuery {
    /// How long to wait for a match; 0 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub wait_s: Option<WaitSeconds>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum SeekStatus {
    Waiting,
    Matched,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Seek)]
pub struct SeekView {
    id: String,
    status: SeekStatus,
    /// The id of the game, which has started, once the seek is matched.
    #[schema(value_type = Option<String>, required)]
    game: Option<Text<GameId>>,
    /// When a waiting seek ends, unless it is asked about again.
    #[schema(value_type = String, format = DateTime)]
    expires_at: Time,
}

impl From<Seek> for SeekView {
    fn from(Seek { id, game, expires_at }: Seek) -> Self {
        let status = if game.is_some() { SeekStatus::Matched } else { SeekStatus::Waiting };
        Self { id, status, game: game.map(Text), expires_at: Time(expires_at) }
    }
}
