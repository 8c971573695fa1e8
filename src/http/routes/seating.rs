//! Getting into a game, out of one, and into the next.

use actix_web::{post, web::Data};

use crate::{
    app::{App, Command},
    http::{
        extract::Call,
        openapi::problems,
        problem::ApiResult,
        wire::{
            commands::{JoinRequest, PlainRequest},
            game::GameView,
        },
    },
    model::{Answer, GameId},
};

problems!(JoinProblems: BODY, SEAT, READ; SeatTaken, GameOver);

/// Join a game
///
/// Takes an open seat, or accepts a challenge to the token's owner. Of two who join at once, one
/// gets the seat.
#[utoipa::path(
    tag = "Games",
    request_body = Option<JoinRequest>,
    responses((status = 200, description = "The game, with the seat taken", body = GameView), JoinProblems),
)]
#[post("/games/{id}/join")]
pub async fn join(game_id: GameId, call: Call<JoinRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app
        .join(game_id, &call.request, call.body.name.as_ref(), call.body.color.map(Into::into))
        .await?)
}

problems!(AbortProblems: BODY, SEAT, READ; TooLateToAbort, GameOver);

/// Abort a game
///
/// Ends a game in which a side has yet to move, or declines a challenge. It enters no record.
#[utoipa::path(
    tag = "Games",
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The aborted game", body = GameView), AbortProblems),
)]
#[post("/games/{id}/abort")]
pub async fn abort(game_id: GameId, call: Call<PlainRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &Command::Abort).await?)
}

problems!(RematchProblems: BODY, SEAT, READ; GameNotOver);

/// Ask for a rematch
///
/// Starts a game with the same settings and the colours swapped, and keeps its id in this game's
/// `rematch`. A registered opponent is challenged, and accepts by joining or by calling this route.
#[utoipa::path(
    tag = "Games",
    request_body = Option<PlainRequest>,
    responses(
        (status = 201, description = "The new game", body = GameView, headers(("Location" = String, description = "The game's path"))),
        (status = 200, description = "The rematch that an earlier call made", body = GameView),
        RematchProblems,
    ),
)]
#[post("/games/{id}/rematch")]
pub async fn rematch(
    game_id: GameId,
    call: Call<PlainRequest>,
    app: Data<App>,
) -> ApiResult<Answer> {
    Ok(app.rematch(game_id, &call.request).await?)
}
