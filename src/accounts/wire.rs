//! The JSON of accounts, tokens and blocks.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Password, store::tokens::StoredToken};
use crate::{
    games::wire::game::GameView,
    http::{
        bounded::digits,
        json::{Text, Time},
        list::{Cursor, Limit},
        parse::{text, word},
        words::Color,
    },
    players::{Name, Player, PlayerId, Session, Token},
    puzzles::wire::FirstTryView,
    stats::wire::{PlayerView, RatingChangeView},
    tournaments::wire::view::TournamentView,
};

/// What a player calls one of their devices.
#[derive(Clone)]
pub struct Label(String);

impl Label {
    pub const MAX_CHARS: usize = 64;
}

impl FromStr for Label {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.chars().count() > Self::MAX_CHARS || text.contains(char::is_control) {
            return Err("a label is one line of up to 64 characters");
        }
        Ok(Self(text.to_owned()))
    }
}

impl From<Label> for String {
    fn from(label: Label) -> Self {
        label.0
    }
}

/// A player and their token, which is shown this once.
#[derive(Serialize, ToSchema)]
pub struct Account {
    #[serde(flatten)]
    pub player: PlayerView,
    /// Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
}

/// Give `name`, or `anonymous`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Chloe"}))]
pub struct RegisterRequest {
    /// In any script. Letter case and Unicode form do not tell names apart.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, nullable = false, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// A random token of your own, so that repeating the request is safe.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, pattern = "^[!-~]{32,256}$")]
    pub token: Option<Token>,
    /// For signing in on another device.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, format = Password, min_length = 8, max_length = 256)]
    pub password: Option<Password>,
    /// Makes a name up. The player is off the leaderboards until they choose one.
    pub anonymous: Option<bool>,
    /// Marks a program. Seeks pair it only with other programs.
    pub bot: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct TokenRequest {
    /// A random token of your own, so that repeating the request is safe.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, pattern = "^[!-~]{32,256}$")]
    pub token: Option<Token>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Chloé"}))]
pub struct AccountChanges {
    /// Games, records and ratings follow it. The old name is free at once.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// A new password. The tokens stay valid.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, format = Password, min_length = 8, max_length = 256)]
    pub password: Option<Password>,
    /// Needed with `password`, if there is one already.
    #[schema(format = Password)]
    pub current_password: Option<String>,
    /// Lists your games only to their players, unless they are `public`.
    pub private: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Chloe", "password": "correct horse", "label": "Phone"}))]
pub struct SignInRequest {
    pub name: String,
    #[schema(format = Password)]
    pub password: String,
    /// What to call this device.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, max_length = 64)]
    pub label: Option<Label>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"label": "Tablet"}))]
pub struct DeviceRequest {
    /// What to call the device.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, max_length = 64)]
    pub label: Option<Label>,
}

/// A token, which is shown this once.
#[derive(Serialize, ToSchema)]
pub struct IssuedToken {
    /// What to revoke it by.
    id: String,
    #[schema(required)]
    label: Option<String>,
    /// Send it as `Authorization: Bearer TOKEN`.
    token: String,
}

impl From<(StoredToken, Token)> for IssuedToken {
    fn from((stored, token): (StoredToken, Token)) -> Self {
        Self { id: stored.id, label: stored.label, token: token.reveal() }
    }
}

/// A token, without its secret.
#[derive(Serialize, ToSchema)]
#[schema(as = Device)]
pub struct TokenView {
    id: String,
    #[schema(required)]
    label: Option<String>,
    /// Whether this request was made with it.
    current: bool,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
}

impl TokenView {
    pub fn new(stored: StoredToken, session: &Session) -> Self {
        let current = stored.hash == session.token.as_str();
        Self { id: stored.id, label: stored.label, current, created_at: Time(stored.issued_at) }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = BlockedPlayer)]
pub struct BlockView {
    name: String,
    #[schema(value_type = String)]
    id: Text<PlayerId>,
}

impl From<Player> for BlockView {
    fn from(Player { identity, .. }: Player) -> Self {
        Self { name: identity.name.to_string(), id: Text(identity.id) }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BlocksQuery {
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<PlayerId>>,
}

/// All that is kept about a player, apart from the hashes of their password and tokens.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes the document, which is streamed")]
pub struct AccountExport<'a> {
    player: PlayerView,
    tokens: Vec<TokenView>,
    blocks: Vec<BlockView>,
    puzzle_tries: Vec<FirstTryView>,
    rating_changes: Vec<RatingChangeView>,
    tournaments: Vec<TournamentView<'a>>,
    games: Vec<GameView<'a>>,
}

/// What is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"suspended": true}))]
pub struct AdminChanges {
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// A suspended player cannot start or join games, and is off the leaderboards.
    pub suspended: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"winner": "black"}))]
pub struct ResultRequest {
    /// Null for a draw.
    #[serde(deserialize_with = "word")]
    #[schema(required)]
    pub winner: Option<Color>,
}

#[derive(Serialize, ToSchema)]
pub struct PasswordState {
    pub set: bool,
}
