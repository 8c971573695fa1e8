//! Deleting an import.

use actix_web::{HttpResponse, delete, web::Data};
use utoipa::IntoResponses;

use super::games::has_an_id;
use crate::{
    games::{
        GameId, Games,
        error::{GAME_NOT_FOUND, NOT_DELETABLE},
    },
    http::{
        ApiResult, code,
        openapi::{Responses, problems},
    },
    players::{
        Session,
        error::{NOT_YOUR_SEAT, SIGNED_IN},
    },
};

struct DeleteProblems;

impl IntoResponses for DeleteProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[NOT_YOUR_SEAT, GAME_NOT_FOUND, NOT_DELETABLE], code::DATABASE])
    }
}

/// Delete an import
///
/// Only a game that you imported with your token. A game that was played here is its players' record, and stays.
#[utoipa::path(
    tag = "Files",
    params(GameId),
    security(("token" = [])),
    responses((status = 204, description = "It is gone"), DeleteProblems),
)]
#[delete("/games/{id}", guard = "has_an_id")]
pub async fn delete_game(
    game_id: GameId,
    session: Session,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    games.delete(game_id, session.player.id()).await?;
    Ok(HttpResponse::NoContent().finish())
}
