//! What clients send.

use std::str::FromStr;

use icu_properties::{CodePointSetData, props::BidiControl};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use super::{PairingResult, TournamentStatus, TournamentSystem};
use crate::{
    games::wire::arrangement::ArrangementRequest,
    http::{
        ApiError, ApiResult,
        bounded::{Bounded, digits},
        list::{Cursor, Limit},
        parse::{flag, object, text, word},
    },
    players::Name,
    tournaments::{
        MAX_NAME_CHARS, MAX_ROUND_ROBIN_ENTRANTS, MAX_SWISS_ROUNDS,
        commands::NewResult,
        settings::{Settings, System},
        tournament::HandPairing,
    },
};

const DEFAULT_ROUNDS: usize = 5;
/// Long enough to notice that a round has started.
const DEFAULT_FIRST_MOVE_S: u64 = 120;

type Rounds = Bounded<usize, 1, MAX_SWISS_ROUNDS>;
type Round = Bounded<usize, 1, { MAX_ROUND_ROBIN_ENTRANTS as u64 - 1 }>;

/// A tournament's name, which is one line of text.
struct Title(String);

impl FromStr for Title {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let breaks_text = |c: char| {
            c.is_control()
                || matches!(c, '\u{2028}' | '\u{2029}')
                || CodePointSetData::new::<BidiControl>().contains(c)
        };
        if !(1..=MAX_NAME_CHARS).contains(&text.chars().count()) || text.contains(breaks_text) {
            return Err(format!("give one line of 1 to {MAX_NAME_CHARS} characters"));
        }
        Ok(Self(text.to_owned()))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Friday club", "system": "swiss", "rounds": 5, "online": false}))]
pub struct TournamentRequest {
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = String, required, min_length = 1, max_length = 80)]
    name: Option<Title>,
    /// Swiss if left out.
    #[serde(default, deserialize_with = "word")]
    system: Option<TournamentSystem>,
    /// Of a Swiss; 5 if left out. A round robin sets its own.
    #[schema(inline)]
    rounds: Option<Rounds>,
    /// With `false`, the games are played over the board, and the organiser enters their results.
    online: Option<bool>,
    /// Starts each round after the first when the last has ended.
    auto: Option<bool>,
    /// Lists the tournament and its games for anyone.
    public: Option<bool>,
    /// How the games are played online. `first_move_s` is 120 if left out, and missing it forfeits the game.
    #[serde(default, deserialize_with = "object")]
    game: Option<ArrangementRequest>,
}

impl TournamentRequest {
    pub fn settings(self) -> ApiResult<Settings> {
        let Title(name) =
            self.name.ok_or_else(|| missing("name", "what the tournament is called"))?;
        let system = self.system.map_or(System::Swiss, Into::into);
        let rounds = match (system, self.rounds) {
            (System::Swiss, rounds) => rounds.map_or(DEFAULT_ROUNDS, Rounds::get),
            (System::RoundRobin, None) => 1,
            (System::RoundRobin, Some(_)) => {
                return Err(ApiError::invalid("rounds: a round robin sets its own; leave it out"));
            }
        };
        let game = match (self.online, self.game) {
            (None | Some(true), game) => {
                Some(game.unwrap_or_default().arrangement(DEFAULT_FIRST_MOVE_S)?)
            }
            (Some(false), None) => None,
            (Some(false), Some(_)) => {
                return Err(ApiError::invalid("game: none is made over the board; leave it out"));
            }
        };
        let auto = self.auto.unwrap_or_default();
        Ok(Settings { name, system, rounds, auto, public: self.public.unwrap_or_default(), game })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Bo"}))]
pub struct EntrantRequest {
    /// For the organiser. Leave it out for the token's owner.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct RoundRequest {
    /// Pairs the round by hand, as in `[["Bo","Cy"],["Di",null]]`. The first of each opens, and null is a bye.
    pairings: Option<Vec<Vec<Option<String>>>>,
}

impl RoundRequest {
    pub fn by_hand(self) -> ApiResult<Option<Vec<HandPairing>>> {
        let Some(pairings) = self.pairings else { return Ok(None) };
        let invalid =
            |cause: &dyn std::fmt::Display| ApiError::invalid(format!("pairings: {cause}"));
        if pairings.is_empty() {
            return Err(invalid(&"give at least one, or leave it out to have the round paired"));
        }
        let name = |text: &str| text.parse::<Name>().map_err(|error| invalid(&error));
        let pairing = |pair: &Vec<Option<String>>| match pair.as_slice() {
            [Some(first), second] => Ok(HandPairing {
                first: name(first)?,
                second: second.as_deref().map(name).transpose()?,
            }),
            _ => Err(invalid(&"each is two names, or for a bye a name and null")),
        };
        pairings.iter().map(pairing).collect::<ApiResult<_>>().map(Some)
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"round": 1, "first": "Bo", "result": "draw"}))]
pub struct PairingResultRequest {
    /// From 1.
    #[schema(inline, required, nullable = false)]
    round: Option<Round>,
    /// The pairing's `first`.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = String, required, min_length = 1, max_length = 32)]
    first: Option<Name>,
    #[serde(default, deserialize_with = "word")]
    #[schema(value_type = PairingResult, required)]
    result: Option<PairingResult>,
}

impl PairingResultRequest {
    pub fn result(self) -> ApiResult<NewResult> {
        let round = self.round.ok_or_else(|| missing("round", "its number, from 1"))?;
        let first = self.first.ok_or_else(|| missing("first", "the name of whoever opened"))?;
        let result =
            self.result.ok_or_else(|| missing("result", "first, second, draw or neither"))?;
        Ok(NewResult { round: round.get(), first, outcome: result.into() })
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct FinishRequest {}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct TournamentsQuery {
    /// `open` gives those that have yet to start.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    pub status: Option<TournamentStatus>,
    /// Only those that the token's owner organises or has entered.
    #[serde(default, deserialize_with = "flag")]
    pub mine: Option<bool>,
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<i64>>,
}

fn missing(field: &str, what: &str) -> ApiError {
    ApiError::invalid(format!("{field} is missing; give {what}"))
}
