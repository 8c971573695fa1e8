//! The queries of the statistics' lists.

use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    http::{
        ApiError, ApiResult,
        bounded::digits,
        list::{Cursor, Limit},
        parse::{flag, text, word},
        period::Boundary,
        words::{Rule, mirror},
    },
    stats::{
        breakdown::{Breakdown, Dimension},
        calendar::{Month, Period},
        leaderboard::{Leaderboard, NamePrefix, Ranking, Standing},
    },
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RatingsQuery {
    /// Only the changes under this rule.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    pub rule: Option<Rule>,
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<i64>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardQuery {
    /// `wins` if left out. Only `rating` cannot be inflated by playing guests.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    sort: Option<Sort>,
    /// Ranks by the games under this rule. Ratings are freestyle's if it is left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    rule: Option<Rule>,
    /// Ranks by the `wins` or `games` among the games created in this month, in UTC.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>, example = "2026-12")]
    month: Option<Month>,
    /// `false` leaves out the players who have no rating, or only a provisional one.
    #[serde(default, deserialize_with = "flag")]
    provisional: Option<bool>,
    /// Only the names that start so, in any letter case. By itself, it also finds the players who
    /// have no games, and goes by name.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>, example = "an")]
    q: Option<NamePrefix>,
    /// How many items a page holds; if left out, 20, or 10,000 in CSV.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<Standing>>,
}

mirror! {
    Sort = Ranking { Wins, Games, Rating }
}

impl LeaderboardQuery {
    pub fn leaderboard(&self) -> ApiResult<Leaderboard> {
        if self.sort == Some(Sort::Rating) && self.month.is_some() {
            return Err(ApiError::invalid(
                "month: a rating is not a month's; sort by wins or games, or leave the month out",
            ));
        }
        let established_only = self.provisional == Some(false);
        let is_a_search = self.q.is_some()
            && self.sort.is_none()
            && self.rule.is_none()
            && self.month.is_none()
            && !established_only;
        Ok(Leaderboard {
            ranking: (!is_a_search).then(|| self.sort.map_or(Ranking::Wins, Into::into)),
            rule: self.rule.map(Into::into),
            month: self.month,
            established_only,
            prefix: self.q.clone(),
        })
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct StatsQuery {
    /// What to group the games by; `month` if left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    by: Option<By>,
    /// Only the games created at this date or RFC 3339 time, or later.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>, example = "2026-01-01")]
    since: Option<Boundary>,
    /// Only those created before this one.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>, example = "2027-01-01")]
    until: Option<Boundary>,
    /// Only the games under this rule.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    rule: Option<Rule>,
    /// Only the rated games, or only the others.
    #[serde(default, deserialize_with = "flag")]
    rated: Option<bool>,
    /// How many items a page holds; if left out, 100, or 10,000 in CSV.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<Standing>>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum By {
    Day,
    Week,
    Month,
    Opponent,
    AiLevel,
    Color,
    Rule,
    Reason,
    OpeningName,
}

impl StatsQuery {
    pub fn breakdown(&self) -> Breakdown {
        Breakdown {
            by: match self.by.unwrap_or(By::Month) {
                By::Day => Dimension::Period(Period::Day),
                By::Week => Dimension::Period(Period::Week),
                By::Month => Dimension::Period(Period::Month),
                By::Opponent => Dimension::Opponent,
                By::AiLevel => Dimension::AiLevel,
                By::Color => Dimension::Color,
                By::Rule => Dimension::Rule,
                By::Reason => Dimension::Reason,
                By::OpeningName => Dimension::OpeningName,
            },
            since: self.since.map(|Boundary(time)| time),
            until: self.until.map(|Boundary(time)| time),
            rule: self.rule.map(Into::into),
            rated: self.rated,
        }
    }
}
