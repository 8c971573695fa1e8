//! The settings of an arranged game, as a client gives them.

use gomoku_rules::{self as rules, Deadlines, Size};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    new_game::{ClockRequest, DeadlinesRequest},
    start::BoardSize,
    words::Opening,
};
use crate::{
    games::Arrangement,
    http::{
        ApiResult,
        parse::{object, word},
        words::Rule,
    },
};

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"rule": "renju", "opening": "taraguchi10", "clock": {"initial_s": 600, "increment_s": 5}}))]
pub struct ArrangementRequest {
    /// Freestyle if left out.
    #[serde(default, deserialize_with = "word")]
    pub rule: Option<Rule>,
    /// The board's side length; 15 if left out.
    #[schema(inline)]
    pub size: Option<BoardSize>,
    /// Free if left out.
    #[serde(default, deserialize_with = "word")]
    pub opening: Option<Opening>,
    #[serde(default, deserialize_with = "object")]
    pub clock: Option<ClockRequest>,
    #[serde(default, deserialize_with = "object")]
    pub deadlines: Option<DeadlinesRequest>,
    pub rated: Option<bool>,
}

impl ArrangementRequest {
    pub fn arrangement(self, default_first_move_s: u64) -> ApiResult<Arrangement> {
        let clock = self.clock.as_ref().map(ClockRequest::time_control).transpose()?;
        let deadlines = Deadlines::from(self.deadlines.unwrap_or_default());
        Ok(Arrangement {
            rule: self.rule.unwrap_or_else(|| rules::Rule::default().into()),
            size: self.size.map_or(Size::default().get(), BoardSize::get),
            opening: self.opening.unwrap_or(Opening::Free),
            clock_s: clock.map(|clock| [clock.initial.as_secs(), clock.increment.as_secs()]),
            first_move_s: deadlines
                .first_move
                .map_or(default_first_move_s, |limit| limit.as_secs()),
            move_s: deadlines.each_move.map(|limit| limit.as_secs()),
            rated: self.rated.unwrap_or_default(),
        })
    }
}
