//! Queries for lists, and their pages.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    parse::{digits, flag, text, word},
    words::{Outcome, Rule, Status},
};
use crate::{
    http::limits::PAGE_ITEMS,
    model::{GameFilter, Name, Page, Paging, Ranking, Standing},
};

const DEFAULT_LIMIT: u8 = 20;

/// One page of a list.
#[derive(Serialize, ToSchema)]
pub struct List<T> {
    items: Vec<T>,
    /// The `cursor` for the next page, or null on the last.
    #[schema(required)]
    next: Option<String>,
}

impl<T> List<T> {
    pub fn new<K: Place>(items: impl IntoIterator<Item = T>, next: Option<&K>) -> Self {
        Self {
            items: items.into_iter().collect(),
            next: next.map(|place| hex::encode(place.write())),
        }
    }
}

impl<T: From<U>, U, K: Place> From<Page<U, K>> for List<T> {
    fn from(page: Page<U, K>) -> Self {
        Self::new(page.items.into_iter().map(T::from), page.next.as_ref())
    }
}

/// A place in a list's order, which a cursor stands for.
pub trait Place: Sized {
    fn write(&self) -> String;
    fn read(text: &str) -> Option<Self>;
}

impl Place for i64 {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }
}

impl Place for Standing {
    fn write(&self) -> String {
        format!("{} {}", self.score, self.key)
    }

    fn read(text: &str) -> Option<Self> {
        let (score, key) = text.split_once(' ').filter(|_| !text.contains(char::is_control))?;
        Some(Self {
            score: score.parse().ok().filter(|score: &f64| score.is_finite())?,
            key: key.to_owned(),
        })
    }
}

struct Cursor<K>(K);

impl<K: Place> FromStr for Cursor<K> {
    type Err = BadCursor;

    fn from_str(cursor: &str) -> Result<Self, BadCursor> {
        let text = hex::decode(cursor).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        text.and_then(|text| K::read(&text)).map(Self).ok_or_else(|| BadCursor(cursor.to_owned()))
    }
}

struct BadCursor(String);

impl fmt::Display for BadCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a cursor of this list; send the `next` of the page before", self.0)
    }
}

/// Declares queries that have `limit` and `cursor` after their own parameters.
macro_rules! queries {
    ($($name:ident by $place:ty { $($fields:tt)* })*) => {$(
        #[derive(Deserialize, IntoParams)]
        #[serde(deny_unknown_fields)]
        #[into_params(parameter_in = Query)]
        pub struct $name {
            $($fields)*
            /// How many items a page holds; 20 if left out.
            #[serde(default, deserialize_with = "digits::<1, { PAGE_ITEMS as u64 }, _, _>")]
            #[param(minimum = 1, maximum = 100)]
            limit: Option<u8>,
            /// The `next` of the page before.
            #[serde(default, deserialize_with = "text")]
            #[param(value_type = Option<String>)]
            cursor: Option<Cursor<$place>>,
        }

        impl $name {
            pub fn paging(&self) -> Paging<$place> {
                let after = self.cursor.as_ref().map(|Cursor(place)| Clone::clone(place));
                Paging { limit: self.limit.unwrap_or(DEFAULT_LIMIT), after }
            }
        }
    )*};
}

queries! {
    GamesQuery by i64 {
        /// Only this player's games.
        #[serde(default, deserialize_with = "text")]
        #[param(value_type = Option<String>)]
        player: Option<Name>,
        /// Only `player`'s games against this one.
        #[serde(default, deserialize_with = "text")]
        #[param(value_type = Option<String>)]
        opponent: Option<Name>,
        /// Only `player`'s counted games that went this way.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        outcome: Option<Outcome>,
        /// `waiting` gives the lobby.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        status: Option<Status>,
        /// Only games under this rule.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        rule: Option<Rule>,
        /// Only games that do, or do not, enter the players' records.
        #[serde(default, deserialize_with = "flag")]
        counted: Option<bool>,
    }

    LeaderboardQuery by Standing {
        /// `wins` if left out. Only `rating` cannot be inflated by playing guests.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        sort: Option<Sort>,
        /// Ranks by the games under this rule. Ratings are freestyle's if it is left out.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        rule: Option<Rule>,
    }

    RatingsQuery by i64 {
        /// Only the changes under this rule.
        #[serde(default, deserialize_with = "word")]
        #[param(inline)]
        pub rule: Option<Rule>,
    }
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Wins,
    Games,
    Rating,
}

impl GamesQuery {
    pub fn filter(&self) -> GameFilter {
        GameFilter {
            player: self.player.clone(),
            opponent: self.opponent.clone(),
            verdict: self.outcome.map(Into::into),
            status: self.status.map(Into::into),
            rule: self.rule.map(Into::into),
            counted: self.counted,
        }
    }
}

impl LeaderboardQuery {
    pub fn ranking(&self) -> Ranking {
        let rule = self.rule.map(Into::into);
        match self.sort.unwrap_or(Sort::Wins) {
            Sort::Wins => Ranking::Wins(rule),
            Sort::Games => Ranking::Games(rule),
            Sort::Rating => Ranking::Rating(rule.unwrap_or_default()),
        }
    }
}
