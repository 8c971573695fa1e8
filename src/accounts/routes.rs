//! Registering, and tokens, over HTTP.

use actix_web::{
    HttpResponse, HttpResponseBuilder, get,
    http::header,
    post,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    Accounts,
    error::NAME_TAKEN,
    wire::{Account, RegisterRequest, TokenRequest},
};
use crate::{
    http::{
        ApiError, ApiResult,
        body::JsonText,
        code,
        openapi::{Responses, problems},
    },
    players::{
        self, Bearer, Caller, Token,
        error::{INVALID_TOKEN, NOT_YOUR_SEAT, PLAYER_NOT_FOUND, TOKEN_REQUIRED},
        path_name,
    },
    stats::{PlayerRecord, Stats, wire::PlayerView},
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config.service(register).service(me).service(replace_token);
}

struct RegisterProblems;

impl IntoResponses for RegisterProblems {
    fn responses() -> Responses {
        problems(&[&[NAME_TAKEN], code::BODY, code::DATABASE])
    }
}

/// Register a player
///
/// The answer shows the token once. From then on the player's seats act only with it.
#[utoipa::path(
    tag = "Players",
    request_body = RegisterRequest,
    responses(
        (status = 201, description = "The player and their token", body = Account, headers(("Location" = String, description = "The player's path"))),
        RegisterProblems,
    ),
)]
#[post("/players")]
async fn register(json: JsonText, accounts: Data<Accounts>) -> ApiResult<HttpResponse> {
    let RegisterRequest { name, token } = json.parse()?;
    let name = name
        .ok_or_else(|| ApiError::invalid(r#"name is missing; send one, as in {"name":"Ana"}"#))?;
    let token = token.unwrap_or_else(Token::random);
    let player = accounts.register(name, &token).await?;

    let segment = percent_encoding::utf8_percent_encode(
        player.name.as_str(),
        percent_encoding::NON_ALPHANUMERIC,
    );
    let mut response = HttpResponse::Created();
    response.insert_header((header::LOCATION, format!("/players/{segment}")));
    Ok(account(response, player, token))
}

struct MeProblems;

impl IntoResponses for MeProblems {
    fn responses() -> Responses {
        problems(&[&[TOKEN_REQUIRED, INVALID_TOKEN], code::DATABASE])
    }
}

/// Get your own record
///
/// Also a way to check that a token is valid.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    responses((status = 200, description = "The token's owner", body = PlayerView), MeProblems),
)]
#[get("/me")]
async fn me(caller: Caller, stats: Data<Stats>) -> ApiResult<Json<PlayerView>> {
    let name = caller.player.ok_or_else(|| {
        players::Error::TokenRequired("this route shows a registered player".into())
    })?;
    Ok(Json(stats.record(&name).await?.into()))
}

struct TokenProblems;

impl IntoResponses for TokenProblems {
    fn responses() -> Responses {
        problems(&[
            &[TOKEN_REQUIRED, INVALID_TOKEN, NOT_YOUR_SEAT, PLAYER_NOT_FOUND],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// Replace your token
///
/// The old one stops working at once.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(("name" = String, Path, description = "The token's owner", example = "Chloe")),
    request_body = Option<TokenRequest>,
    responses((status = 200, description = "The player and their new token", body = Account), TokenProblems),
)]
#[post("/players/{name}/token")]
async fn replace_token(
    name: Path<String>,
    old: Bearer,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let new = json.parse::<TokenRequest>()?.token.unwrap_or_else(Token::random);
    let player = accounts.replace_token(&path_name(&name)?, old.0.as_ref(), &new).await?;
    Ok(account(HttpResponse::Ok(), player, new))
}

fn account(mut response: HttpResponseBuilder, player: PlayerRecord, token: Token) -> HttpResponse {
    let account = Account { player: player.into(), token: token.reveal() };
    response.insert_header((header::CACHE_CONTROL, "no-store")).json(account)
}
