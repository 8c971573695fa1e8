//! Following a game, or all of one's own.

use actix_web::{HttpRequest, HttpResponse, get, web::Data};
use futures_util::StreamExt;
use utoipa::IntoResponses;

use super::extract::viewer;
use crate::{
    games::{GameId, Games, View, error::GAME_NOT_FOUND, inbox::InboxEvent, wire::json},
    http::{
        ApiResult, code,
        openapi::{Responses, problems},
        sse,
    },
    players::{Session, error::SIGNED_IN},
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
    let session = viewer(&request).await?;
    let viewer = session.as_ref().map(|session| session.player.id());
    let events = games.subscribe(client, game_id).await?.into_stream().map(move |game| {
        sse::event(&format!("id: {}", game.version), &json(&game, View::Full, viewer))
    });
    Ok(match session {
        Some(session) => sse::respond(events.take_until(games.players.revoked(&session))),
        None => sse::respond(events),
    })
}

struct InboxProblems;

impl IntoResponses for InboxProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, code::DATABASE])
    }
}

/// Follow your inbox
///
/// Server-sent events: a `game` for each of your waiting or playing games, then `ready`, and after
/// that a `game` whenever one of yours is made or changes. Connecting again gives the present
/// state, so nothing is missed. It ends if the token is revoked. Swagger UI cannot show it; try `curl -N`.
#[utoipa::path(
    tag = "Finding a game",
    security(("token" = [])),
    responses(
        (status = 200, description = "The `data` of a `game` event is a `Summary`", content_type = "text/event-stream", body = String),
        InboxProblems,
    ),
)]
#[get("/me/events")]
pub async fn follow_inbox(
    client: ClientId,
    session: Session,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let player = session.player.id();
    let events = games.inbox(client, player)?.map(move |event| match event {
        InboxEvent::Game(game) => {
            sse::event("event: game", &json(&game, View::Summary, Some(player)))
        }
        InboxEvent::Ready => sse::event("event: ready", b"{}"),
    });
    Ok(sse::respond(events.take_until(games.players.revoked(&session))))
}
