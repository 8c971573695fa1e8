//! Getting into a game, out of one, and into the next.

use actix_web::{post, web::Data};
use utoipa::IntoResponses;

use super::extract::CommandRequest;
use crate::{
    games::{
        Answer, GameId, Games,
        command::Command,
        error::{
            ARCHIVED_GAME, COMMAND, GAME_NOT_OVER, GAME_OVER, SEAT_TAKEN, TOO_LATE_TO_ABORT,
            TOO_MANY_CHALLENGES, TOURNAMENT_GAME,
        },
        wire::{
            commands::{JoinRequest, PlainRequest},
            game::GameView,
        },
    },
    http::{
        ApiResult, code,
        idempotency::IdempotencyKey,
        openapi::{Responses, problems},
    },
    players::error::{BLOCKED, PLAYER_NOT_FOUND, SUSPENDED},
};

struct JoinProblems;

impl IntoResponses for JoinProblems {
    fn responses() -> Responses {
        problems(&[
            &[SEAT_TAKEN, GAME_OVER, SUSPENDED, BLOCKED],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Join a game
///
/// Takes an open seat, or accepts a challenge to the token's owner. Of two who join at once, one
/// gets the seat.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<JoinRequest>,
    responses((status = 200, description = "The game, with the seat taken; drawn, with `Accept: text/plain`", body = GameView), JoinProblems),
)]
#[post("/games/{id}/join")]
pub async fn join(
    game_id: GameId,
    call: CommandRequest<JoinRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games
        .join(game_id, &call.request, call.body.name.as_ref(), call.body.color.map(Into::into))
        .await?)
}

struct AbortProblems;

impl IntoResponses for AbortProblems {
    fn responses() -> Responses {
        problems(&[
            &[TOO_LATE_TO_ABORT, TOURNAMENT_GAME, GAME_OVER],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Abort a game
///
/// Ends a game in which a side has yet to move, or declines a challenge. It enters no record.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The aborted game; drawn, with `Accept: text/plain`", body = GameView), AbortProblems),
)]
#[post("/games/{id}/abort")]
pub async fn abort(
    game_id: GameId,
    call: CommandRequest<PlainRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.command(game_id, &call.request, &Command::Abort).await?)
}

struct RematchProblems;

impl IntoResponses for RematchProblems {
    fn responses() -> Responses {
        problems(&[
            &[
                GAME_NOT_OVER,
                TOURNAMENT_GAME,
                ARCHIVED_GAME,
                TOO_MANY_CHALLENGES,
                SUSPENDED,
                BLOCKED,
                PLAYER_NOT_FOUND,
            ],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Ask for a rematch
///
/// Starts a game with the same settings and the seats swapped, and keeps its id in this game's
/// `rematch`. A registered opponent is challenged, and accepts by joining or by calling this route.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<PlainRequest>,
    responses(
        (status = 201, description = "The new game; drawn, with `Accept: text/plain`", body = GameView, headers(("Location" = String, description = "The game's path"))),
        (status = 200, description = "The rematch that an earlier call made; drawn, with `Accept: text/plain`", body = GameView),
        RematchProblems,
    ),
)]
#[post("/games/{id}/rematch")]
pub async fn rematch(
    game_id: GameId,
    call: CommandRequest<PlainRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.rematch(game_id, &call.request).await?)
}
