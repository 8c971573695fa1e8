//! An account, from its making to its erasure.

use actix_web::{
    HttpRequest, HttpResponse, delete, get,
    http::header::{self, ContentDisposition, ContentType},
    patch, post,
    web::{Data, Json},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use utoipa::IntoResponses;

use super::{OwnProblems, secret};
use crate::{
    accounts::{
        Accounts, Password,
        changes::OwnChanges,
        error::{NAME_TAKEN, REGISTRATION_CLOSED, TOO_MANY_ATTEMPTS, WRONG_CREDENTIALS},
        register::NewAccount,
        store,
        wire::{Account, AccountChanges, AccountExport, PasswordState, RegisterRequest},
    },
    http::{
        ApiError, ApiResult,
        body::JsonText,
        code,
        location::location,
        openapi::{Responses, problems},
    },
    players::{Session, Token, error::SIGNED_IN},
    shares::ClientId,
    stats::wire::PlayerView,
};

struct RegisterProblems;

impl IntoResponses for RegisterProblems {
    fn responses() -> Responses {
        problems(&[&[NAME_TAKEN, REGISTRATION_CLOSED], code::BODY, code::DATABASE])
    }
}

/// Register a player
///
/// The answer shows the token once. From then on the player's seats act only with a token of theirs.
#[utoipa::path(
    tag = "Players",
    request_body = RegisterRequest,
    responses(
        (status = 201, description = "The player and their token", body = Account, headers(("Location" = String, description = "The player's path"))),
        RegisterProblems,
    ),
)]
#[post("/players")]
pub async fn register(
    request: HttpRequest,
    client: ClientId,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let RegisterRequest { name, token, password, anonymous, bot } = json.parse()?;
    match (&name, anonymous.unwrap_or_default()) {
        (None, false) => {
            return Err(ApiError::invalid(
                r#"name is missing; send one, as in {"name":"Ana"}, or {"anonymous":true}"#,
            ));
        }
        (Some(_), true) => return Err(ApiError::invalid("give name or anonymous, not both")),
        _ => {}
    }
    let token = token.unwrap_or_else(Token::random);
    let new = NewAccount { name, password, bot: bot.unwrap_or_default() };
    let name = accounts.register(client, new, &token).await?;
    let player = accounts.stats.record(&name).await?.into();

    let segment = utf8_percent_encode(name.as_str(), NON_ALPHANUMERIC);
    let mut response = HttpResponse::Created();
    response.insert_header(location(&request, format_args!("/players/{segment}")));
    Ok(secret(response, Account { player, token: token.reveal() }))
}

/// Get your own record
///
/// Also a way to check that a token is valid.
#[utoipa::path(
    tag = "Players",
    security(("token" = [])),
    responses((status = 200, description = "The token's owner", body = PlayerView), OwnProblems),
)]
#[get("/me")]
pub async fn me(session: Session, accounts: Data<Accounts>) -> ApiResult<Json<PlayerView>> {
    Ok(Json(accounts.stats.record_of(session.player.id()).await?.into()))
}

struct UpdateProblems;

impl IntoResponses for UpdateProblems {
    fn responses() -> Responses {
        let own = &[WRONG_CREDENTIALS, REGISTRATION_CLOSED, NAME_TAKEN, TOO_MANY_ATTEMPTS];
        problems(&[SIGNED_IN, own, code::BODY, code::DATABASE])
    }
}

/// Change your account
///
/// Your name, your password, or whether you are private. An anonymous player who chooses a name is no longer anonymous.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    request_body = Option<AccountChanges>,
    responses((status = 200, description = "The player, changed", body = PlayerView), UpdateProblems),
)]
#[patch("/me")]
pub async fn update_me(
    client: ClientId,
    session: Session,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<Json<PlayerView>> {
    let AccountChanges { name, password, current_password, private } = json.parse()?;
    let current_password = current_password.as_deref().map(Password::guess);
    let changes = OwnChanges { name, password, current_password, private };
    Ok(Json(accounts.change_own(client, &session.player.identity, changes).await?.into()))
}

/// See whether you have a password
///
/// Without one, your tokens are the only way into the account.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    responses((status = 200, description = "Whether it is set", body = PasswordState), OwnProblems),
)]
#[get("/me/password")]
pub async fn has_password(
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<Json<PasswordState>> {
    let hash = store::players::password_hash(&accounts.db, session.player.id()).await?;
    Ok(Json(PasswordState { set: hash.is_some() }))
}

/// Delete your account
///
/// This cannot be undone. Your tokens stop and your name is gone at once, and your games under way
/// are resigned or aborted. Your opponents keep their games and records, against a nameless seat.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    responses((status = 204, description = "It is deleted"), OwnProblems),
)]
#[delete("/me")]
pub async fn delete_me(session: Session, accounts: Data<Accounts>) -> ApiResult<HttpResponse> {
    accounts.erase(session.player.id()).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Export your data
///
/// One document, with every game of yours in full.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    responses((status = 200, description = "All that is kept about you", body = AccountExport), OwnProblems),
)]
#[get("/me/export")]
pub async fn export_me(
    client: ClientId,
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Ok()
        .insert_header(ContentType::json())
        .insert_header(ContentDisposition::attachment("gomoku-account.json"))
        .insert_header((header::CACHE_CONTROL, "no-store"))
        .streaming(accounts.export(client, &session).await?))
}
