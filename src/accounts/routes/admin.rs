//! What the operator does, with the admin token.

use std::future::{Ready, ready};

use actix_web::{
    FromRequest, HttpRequest, HttpResponse, delete,
    dev::Payload,
    http::header::AUTHORIZATION,
    patch, post,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;

use super::secret;
use crate::{
    accounts::{
        Accounts,
        error::NAME_TAKEN,
        store::players::Update,
        wire::{AdminChanges, DeviceRequest, IssuedToken, ResultRequest},
    },
    games::{
        Answer, GameId,
        error::{GAME_NOT_FOUND, GAME_NOT_STARTED, GAME_OVER, VERSION_CONFLICT},
        wire::game::GameView,
    },
    http::{
        ApiError, ApiResult,
        body::JsonText,
        code::{self, Code},
        extract::shared,
        openapi::{Responses, problems},
    },
    players::{
        error::{INVALID_TOKEN, PLAYER_NOT_FOUND, TOKEN_REQUIRED},
        path_name,
    },
    stats::wire::PlayerView,
};

/// What any of these routes can answer.
const ADMIN: &[Code] = &[TOKEN_REQUIRED, INVALID_TOKEN, code::ROUTE_NOT_FOUND];

/// Shows that a request has the admin token. A handler takes it first, so that nothing else is read without it.
pub struct Operator;

impl Operator {
    fn of(request: &HttpRequest) -> ApiResult<Self> {
        let Some(token) = &shared::<Accounts>(request).policy.admin_token else {
            return Err(ApiError::new(
                code::ROUTE_NOT_FOUND,
                "/admin is off; start the service with --admin-token",
            ));
        };
        let advice = "send the --admin-token as \"Authorization: Bearer TOKEN\"";
        let Some(header) = request.headers().get(AUTHORIZATION) else {
            return Err(ApiError::new(
                TOKEN_REQUIRED,
                format!("this route is the operator's; {advice}"),
            ));
        };
        match header.as_bytes().split_at_checked("bearer ".len()) {
            Some((scheme, given))
                if scheme.eq_ignore_ascii_case(b"bearer ") && token.is(given.trim_ascii()) =>
            {
                Ok(Self)
            }
            _ => Err(ApiError::new(
                INVALID_TOKEN,
                format!("the token is not the operator's; {advice}"),
            )),
        }
    }
}

impl FromRequest for Operator {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Self::of(request))
    }
}

struct TokenProblems;

impl IntoResponses for TokenProblems {
    fn responses() -> Responses {
        problems(&[ADMIN, &[NAME_TAKEN], code::BODY, code::DATABASE])
    }
}

/// Get a token for a player
///
/// For an app that has its own sign-in. It registers the name, or the guest, if need be.
#[utoipa::path(
    tag = "Operators",
    security(("admin" = [])),
    params(("name" = String, Path, description = "In any letter case", example = "Dev")),
    request_body = Option<DeviceRequest>,
    responses((status = 201, description = "The new token", body = IssuedToken), TokenProblems),
)]
#[post("/admin/players/{name}/tokens")]
pub async fn admin_issue_token(
    _: Operator,
    name: Path<String>,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    let DeviceRequest { label } = json.parse()?;
    let issued = accounts.vouch_for(name.parse().map_err(ApiError::invalid)?, label).await?;
    Ok(secret(HttpResponse::Created(), IssuedToken::from(issued)))
}

struct UpdateProblems;

impl IntoResponses for UpdateProblems {
    fn responses() -> Responses {
        problems(&[ADMIN, &[PLAYER_NOT_FOUND, NAME_TAKEN], code::BODY, code::DATABASE])
    }
}

/// Rename or suspend a player
///
/// It works on guests too. Games under way go on.
#[utoipa::path(
    tag = "Operators",
    security(("admin" = [])),
    params(("name" = String, Path, description = "In any letter case", example = "Dev")),
    request_body = Option<AdminChanges>,
    responses((status = 200, description = "The player, changed", body = PlayerView), UpdateProblems),
)]
#[patch("/admin/players/{name}")]
pub async fn admin_update_player(
    _: Operator,
    name: Path<String>,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<Json<PlayerView>> {
    let changes: AdminChanges = json.parse()?;
    let player = accounts.players.get(&path_name(&name)?).await?.identity;
    let update =
        Update { name: changes.name, suspended: changes.suspended, ..Update::of(player.id) };
    Ok(Json(accounts.update(&player, update).await?.into()))
}

struct DeleteProblems;

impl IntoResponses for DeleteProblems {
    fn responses() -> Responses {
        problems(&[ADMIN, &[PLAYER_NOT_FOUND], code::DATABASE])
    }
}

/// Delete a player
///
/// As `DELETE /me` does. It works on guests too.
#[utoipa::path(
    tag = "Operators",
    security(("admin" = [])),
    params(("name" = String, Path, description = "In any letter case", example = "Dev")),
    responses((status = 204, description = "They are deleted"), DeleteProblems),
)]
#[delete("/admin/players/{name}")]
pub async fn admin_delete_player(
    _: Operator,
    name: Path<String>,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    accounts.erase(accounts.players.get(&path_name(&name)?).await?.id()).await?;
    Ok(HttpResponse::NoContent().finish())
}

struct ResultProblems;

impl IntoResponses for ResultProblems {
    fn responses() -> Responses {
        problems(&[
            ADMIN,
            &[GAME_NOT_FOUND, GAME_OVER, GAME_NOT_STARTED, VERSION_CONFLICT],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// End a game
///
/// Gives a game that is being played this result, with the reason `recorded`. It counts as any other does.
#[utoipa::path(
    tag = "Operators",
    security(("admin" = [])),
    params(GameId),
    request_body = ResultRequest,
    responses((status = 200, description = "The finished game", body = GameView), ResultProblems),
)]
#[post("/admin/games/{id}/result")]
pub async fn admin_end_game(
    _: Operator,
    game_id: GameId,
    json: JsonText,
    accounts: Data<Accounts>,
) -> ApiResult<Answer> {
    let ResultRequest { winner } = json.parse()?;
    Ok(accounts.games.adjudicate(game_id, winner.map(Into::into)).await?)
}
