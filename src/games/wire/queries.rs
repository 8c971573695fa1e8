//! The query strings of the routes that read games.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{
    Ply,
    words::{Outcome, Status, View},
};
use crate::{
    games::{self, Error, Game, TournamentId, listing::GameFilter},
    http::{
        bounded::digits,
        list::{Cursor, Limit},
        parse::{flag, text, word},
        period::Boundary,
        words::Rule,
    },
    players::{Name, PlayerId, Players},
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
pub struct FilterQuery {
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
    /// Only rated games, or only unrated ones.
    #[serde(default, deserialize_with = "flag")]
    rated: Option<bool>,
    /// Only the games of the tournament with this id.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    tournament: Option<TournamentId>,
    /// Only games made at or after this: a date, in UTC, or an RFC 3339 time.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    since: Option<Boundary>,
    /// Only games made before this.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    until: Option<Boundary>,
    /// Only games in which it is, or is not, `player`'s turn. Such a page may be short and still have a `next`.
    #[serde(default, deserialize_with = "flag")]
    to_act: Option<bool>,
}

/// The parameters that a list has besides its filters.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// With `summary`, each item is a `Summary`.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    pub view: Option<View>,
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<i64>>,
}

impl PageQuery {
    pub const NAMES: &[&str] = &["view", "limit", "cursor"];
}

impl FilterQuery {
    /// For the list that anyone may ask for.
    pub async fn filter(&self, players: &Players) -> games::Result<GameFilter> {
        if self.player.is_none() && (self.opponent.is_some() || self.outcome.is_some()) {
            return Err(Error::invalid("opponent and outcome are a player's; give player too"));
        }
        if self.player.is_none() && self.to_act.is_some() {
            return Err(Error::invalid(
                "to_act is a player's; give player too, or use GET /me/games",
            ));
        }
        self.resolve(players).await
    }

    /// For the list of the player `own`. Another `player` is taken as their opponent.
    pub async fn own_filter(&self, players: &Players, own: PlayerId) -> games::Result<GameFilter> {
        let asked = self.resolve(players).await?;
        let opponent = asked.opponent.or(asked.player.filter(|&player| player != own));
        Ok(GameFilter { player: Some(own), opponent, with_imports: true, ..asked })
    }

    async fn resolve(&self, players: &Players) -> games::Result<GameFilter> {
        let id_of = async |name: Option<&Name>| -> games::Result<_> {
            let Some(name) = name else { return Ok(None) };
            Ok(Some(players.find(name).await?.map_or(PlayerId::NOBODY, |player| player.id())))
        };
        Ok(GameFilter {
            player: id_of(self.player.as_ref()).await?,
            opponent: id_of(self.opponent.as_ref()).await?,
            result: self.outcome.map(Into::into),
            status: self.status.map(Into::into),
            rule: self.rule.map(Into::into),
            counted: self.counted,
            rated: self.rated,
            tournament: self.tournament,
            since: self.since.map(|Boundary(time)| time),
            until: self.until.map(|Boundary(time)| time),
            to_act: self.to_act,
            ..GameFilter::default()
        })
    }
}
