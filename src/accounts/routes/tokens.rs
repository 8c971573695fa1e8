//! Signing in and out.

use actix_web::{
    HttpResponse, delete, get, post,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;

use super::{OwnProblems, secret};
use crate::{
    accounts::{
        Accounts, Password,
        error::{TOKEN_NOT_FOUND, TOO_MANY_ATTEMPTS, WRONG_CREDENTIALS},
        store,
        wire::{Account, DeviceRequest, IssuedToken, SignInRequest, TokenRequest, TokenView},
    },
    http::{
        ApiResult,
        body::JsonText,
        code,
        list::List,
        openapi::{Responses, problems},
    },
    players::{
        Bearer, Session, Token,
        error::{NOT_YOUR_SEAT, PLAYER_NOT_FOUND, SIGNED_IN},
        path_name,
    },
    shares::ClientId,
};

struct SignInProblems;

impl IntoResponses for SignInProblems {
    fn responses() -> Responses {
        problems(&[&[WRONG_CREDENTIALS, TOO_MANY_ATTEMPTS], code::BODY, code::DATABASE])
    }
}

/// Sign in
///
/// Gives this device a token of its own. After ten wrong passwords for a name, a client waits longer and longer.
#[utoipa::path(
    tag = "Accounts",
    request_body = SignInRequest,
    responses((status = 201, description = "The new token", body = IssuedToken), SignInProblems),
)]
#[post("/tokens")]
pub async fn sign_in(
    client: ClientId,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let SignInRequest { name, password, label } = json.parse()?;
    let issued = accounts.sign_in(client, &name, Password::guess(&password), label).await?;
    Ok(secret(HttpResponse::Created(), IssuedToken::from(issued)))
}

struct AddProblems;

impl IntoResponses for AddProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, code::BODY, code::DATABASE])
    }
}

/// Get a token for another device
///
/// A player has up to 100. One more revokes the oldest.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    request_body = Option<DeviceRequest>,
    responses((status = 201, description = "The new token", body = IssuedToken), AddProblems),
)]
#[post("/me/tokens")]
pub async fn add_token(
    session: Session,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let DeviceRequest { label } = json.parse()?;
    let issued = accounts.add_token(session.player.id(), Some(&session), label).await?;
    Ok(secret(HttpResponse::Created(), IssuedToken::from(issued)))
}

/// List your tokens
///
/// Newest first, on one page, without their secrets.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    responses((status = 200, description = "The tokens", body = List<TokenView>), OwnProblems),
)]
#[get("/me/tokens")]
pub async fn list_tokens(
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<Json<List<TokenView>>> {
    let tokens = store::tokens::list(&accounts.db, session.player.id()).await?;
    let views: Vec<_> = tokens.into_iter().map(|token| TokenView::new(token, &session)).collect();
    Ok(Json(views.into()))
}

struct RevokeProblems;

impl IntoResponses for RevokeProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[TOKEN_NOT_FOUND], code::DATABASE])
    }
}

/// Revoke a token
///
/// It stops working at once, and its event streams end. Revoking the one that you send signs you out.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    params(("id" = String, Path, description = "The token's `id`")),
    responses((status = 204, description = "It is revoked"), RevokeProblems),
)]
#[delete("/me/tokens/{id}")]
pub async fn revoke_token(
    id: Path<String>,
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    accounts.revoke_token(session.player.id(), &id).await?;
    Ok(HttpResponse::NoContent().finish())
}

struct ReplaceProblems;

impl IntoResponses for ReplaceProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[NOT_YOUR_SEAT, PLAYER_NOT_FOUND], code::BODY, code::DATABASE])
    }
}

/// Replace your token
///
/// All your other tokens stop working at once, on every device.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    params(("name" = String, Path, description = "The token's owner", example = "Chloe")),
    request_body = Option<TokenRequest>,
    responses((status = 200, description = "The player and their new token", body = Account), ReplaceProblems),
)]
#[post("/players/{name}/token")]
pub async fn replace_token(
    name: Path<String>,
    old: Bearer,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let new = json.parse::<TokenRequest>()?.token.unwrap_or_else(Token::random);
    let name = path_name(&name)?;
    accounts.replace_tokens(&name, old.0.as_ref(), &new).await?;
    let player = accounts.stats.record(&name).await?.into();
    Ok(secret(HttpResponse::Ok(), Account { player, token: new.reveal() }))
}
