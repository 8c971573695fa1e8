//! Registering, and tokens.

use actix_web::{
    HttpResponse, HttpResponseBuilder, get,
    http::header,
    post,
    web::{Data, Json},
};

use crate::{
    app::{App, Caller, Error},
    http::{
        body::JsonText,
        extract::{Bearer, Names},
        openapi::problems,
        problem::{ApiError, ApiResult},
        wire::player::{Account, PlayerView, RegisterRequest, TokenRequest},
    },
    model::{Name, Player, Token},
};

problems!(RegisterProblems: BODY, READ; NameTaken);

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
pub async fn register(json: JsonText, app: Data<App>) -> ApiResult<HttpResponse> {
    let RegisterRequest { name, token } = json.parse()?;
    let name = name
        .ok_or_else(|| ApiError::invalid(r#"name is missing; send one, as in {"name":"Ana"}"#))?;
    let token = token.unwrap_or_else(Token::random);
    let player = app.register(name, &token).await?;

    let segment = percent_encoding::utf8_percent_encode(
        player.name.as_str(),
        percent_encoding::NON_ALPHANUMERIC,
    );
    let mut response = HttpResponse::Created();
    response.insert_header((header::LOCATION, format!("/players/{segment}")));
    Ok(account(response, player, token))
}

problems!(MeProblems: READ; TokenRequired, InvalidToken);

/// Get your own record
///
/// Also a way to check that a token is valid.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    responses((status = 200, description = "The token's owner", body = PlayerView), MeProblems),
)]
#[get("/me")]
pub async fn me(caller: Caller, app: Data<App>) -> ApiResult<Json<PlayerView>> {
    let name = caller
        .player
        .ok_or_else(|| Error::TokenRequired("this route shows a registered player".into()))?;
    Ok(Json(app.player(&name).await?.into()))
}

problems!(TokenProblems: BODY, READ; TokenRequired, InvalidToken, NotYourSeat, PlayerNotFound);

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
pub async fn replace_token(
    names: Names<Name>,
    old: Bearer,
    json: JsonText,
    app: Data<App>,
) -> ApiResult<HttpResponse> {
    let new = json.parse::<TokenRequest>()?.token.unwrap_or_else(Token::random);
    let player = app.replace_token(&names.0, old.0.as_ref(), &new).await?;
    Ok(account(HttpResponse::Ok(), player, new))
}

fn account(mut response: HttpResponseBuilder, player: Player, token: Token) -> HttpResponse {
    let account = Account { player: player.into(), token: token.reveal() };
    response.insert_header((header::CACHE_CONTROL, "no-store")).json(account)
}
