//! The query strings of the routes that read games.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    Ply,
    words::{Outcome, Status},
};
use crate::{
    games::{Error, Game, listing::GameFilter},
    http::{
        bounded::digits,
        list::{Cursor, Limit},
        parse::{flag, text, word},
        words::Rule,
    },
    players::Name,
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// Shows the game as it stood after this many moves.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub ply: Option<Ply>,
}

/// The ply that a query asks for, or the game's last.
pub fn checked_ply(game: &Game, ply: Option<Ply>) -> Result<usize, Error> {
    let moves = game.play.position().moves().len();
    match ply.map_or(moves, |ply| ply.get().into()) {
        ply if ply <= moves => Ok(ply),
        ply => Err(Error::Invalid(format!(
            "ply: {ply} is past the end; this game's plies run from 0 to {moves}"
        ))),
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GamesQuery {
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
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<i64>>,
}

impl GamesQuery {
    pub fn filter(&self) -> GameFilter {
        GameFilter {
            player: self.player.clone(),
            opponent: self.opponent.clone(),
            result: self.outcome.map(Into::into),
            status: self.status.map(Into::into),
            rule: self.rule.map(Into::into),
            counted: self.counted,
        }
    }
}
