//! Blocking other players.

use actix_web::{
    HttpResponse, delete, get, put,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;

use crate::{
    accounts::{
        Accounts,
        error::TOO_MANY_BLOCKS,
        wire::{BlockView, BlocksQuery},
    },
    http::{
        ApiResult, code,
        extract::Query,
        list::{List, paging},
        openapi::{Responses, problems},
    },
    players::{
        Session,
        error::{PLAYER_NOT_FOUND, SIGNED_IN},
        path_name,
    },
};

struct ListProblems;

impl IntoResponses for ListProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[code::INVALID_REQUEST], code::DATABASE])
    }
}

/// List whom you have blocked
///
/// A block follows its player to a new name.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    params(BlocksQuery),
    responses((status = 200, description = "A page of players", body = List<BlockView>), ListProblems),
)]
#[get("/me/blocks")]
pub async fn list_blocks(
    session: Session,
    Query(query): Query<BlocksQuery>,
    accounts: Data<Accounts>,
) -> ApiResult<Json<List<BlockView>>> {
    Ok(Json(
        accounts.blocked(session.player.id(), &paging(query.limit, query.cursor)).await?.into(),
    ))
}

struct BlockProblems;

impl IntoResponses for BlockProblems {
    fn responses() -> Responses {
        problems(&[
            SIGNED_IN,
            &[PLAYER_NOT_FOUND, TOO_MANY_BLOCKS, code::INVALID_REQUEST],
            code::DATABASE,
        ])
    }
}

/// Block a player
///
/// They cannot challenge you, join your games or be matched with you. Games under way go on.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    params(("name" = String, Path, description = "In any letter case", example = "Ana")),
    responses((status = 204, description = "They are blocked"), BlockProblems),
)]
#[put("/me/blocks/{name}")]
pub async fn block(
    name: Path<String>,
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    accounts.block(session.player.id(), &path_name(&name)?).await?;
    Ok(HttpResponse::NoContent().finish())
}

struct UnblockProblems;

impl IntoResponses for UnblockProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[PLAYER_NOT_FOUND], code::DATABASE])
    }
}

/// Unblock a player
///
/// It succeeds too if they were not blocked.
#[utoipa::path(
    tag = "Accounts",
    security(("token" = [])),
    params(("name" = String, Path, description = "In any letter case", example = "Ana")),
    responses((status = 204, description = "They are not blocked"), UnblockProblems),
)]
#[delete("/me/blocks/{name}")]
pub async fn unblock(
    name: Path<String>,
    session: Session,
    accounts: Data<Accounts>,
) -> ApiResult<HttpResponse> {
    accounts.unblock(session.player.id(), &path_name(&name)?).await?;
    Ok(HttpResponse::NoContent().finish())
}
