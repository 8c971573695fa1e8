//! Server-sent events.

use std::{convert::Infallible, time::Duration};

use actix_web::{HttpResponse, get, http::header, web::Data};
use bytes::Bytes;
use futures_util::stream;

use crate::{
    app::{App, Subscription, Update},
    http::{openapi::problems, problem::ApiResult, wire::game::GameView},
    model::GameId,
};

/// How long a stream may be silent. Proxies drop one that stays so.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

problems!(EventProblems: READ; GameNotFound);

/// Follow a game live
///
/// Server-sent events for `EventSource`: the whole game at once, then again after each change, with
/// `id` set to its `version`. A reader that falls behind skips to the later versions. The stream
/// does not end, so Swagger UI cannot show it; try `curl -N`.
#[utoipa::path(
    tag = "Games",
    responses(
        (status = 200, description = "Each event's `data` is the game as JSON", content_type = "text/event-stream", body = String),
        EventProblems,
    ),
)]
#[get("/games/{id}/events")]
pub async fn follow_game(game_id: GameId, app: Data<App>) -> ApiResult<HttpResponse> {
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header((header::CACHE_CONTROL, "no-cache, no-transform"))
        .insert_header(("x-accel-buffering", "no"))
        .streaming(stream::unfold(app.subscribe(game_id).await?, next_event)))
}

async fn next_event(
    mut updates: Subscription,
) -> Option<(Result<Bytes, Infallible>, Subscription)> {
    let event = match tokio::time::timeout(KEEP_ALIVE, updates.next()).await {
        Ok(update) => encode(update?.as_ref()),
        Err(_) => Bytes::from_static(b": keep-alive\n\n"),
    };
    Some((Ok(event), updates))
}

fn encode(Update { game, encoded }: &Update) -> Bytes {
    let event = || {
        let json =
            serde_json::to_string(&GameView::of(game)).expect("a game has no fallible field");
        format!("id: {}\ndata: {json}\n\n", game.version).into()
    };
    encoded.get_or_init(event).clone()
}
