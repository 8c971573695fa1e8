//! Following a game.

use actix_web::{HttpRequest, HttpResponse, get, web::Data};
use utoipa::IntoResponses;

use super::extract::viewer;
use crate::{
    games::{GameId, Games, error::GAME_NOT_FOUND, wire::game::json},
    http::{
        ApiResult, code,
        openapi::{Responses, problems},
        sse,
    },
    shares::ClientId,
};

struct EventProblems;

impl IntoResponses for EventProblems {
    fn responses() -> Responses {
        problems(&[&[GAME_NOT_FOUND], code::DATABASE])
    }
}

/// Follow a game live
///
/// Server-sent events for `EventSource`: the whole game at once, then again after each change, with
/// `id` set to its `version`. A reader that falls behind skips to the later versions. The stream
/// does not end, so Swagger UI cannot show it; try `curl -N`.
#[utoipa::path(
    tag = "Games",
    params(GameId),
    security((), ("token" = [])),
    responses(
        (status = 200, description = "Each event's `data` is the game as JSON", content_type = "text/event-stream", body = String),
        EventProblems,
    ),
)]
#[get("/games/{id}/events")]
pub async fn follow_game(
    request: HttpRequest,
    client: ClientId,
    game_id: GameId,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let viewer = viewer(&request).await?;
    Ok(sse::respond(games.subscribe(client, game_id).await?, move |game| {
        json(game, viewer.as_ref())
    }))
}
