use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    http::parse::text,
    players::{Name, Token},
    stats::wire::PlayerView,
};

/// A player and their token, which is shown this once.
#[derive(Serialize, ToSchema)]
pub struct Account {
    #[serde(flatten)]
    pub player: PlayerView,
    /// Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Chloe"}))]
pub struct RegisterRequest {
    /// In any script. Letter case and Unicode form do not tell names apart.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = String, required, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// A random token of your own, so that repeating the request is safe.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, pattern = "^[!-~]{32,256}$")]
    pub token: Option<Token>,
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
