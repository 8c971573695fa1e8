//! What a seat does while a game is on.

use actix_web::{delete, post, web::Data};
use utoipa::IntoResponses;

use super::extract::{CommandRequest, Prefer};
use crate::{
    games::{
        Answer, GameId, Games,
        command::Command,
        error::{
            COMMAND, COUNT_OUT_OF_RANGE, FORBIDDEN_POINT, GAME_NOT_STARTED, GAME_OVER, NO_OFFER,
            NOT_PROPOSED, NOT_YOUR_TURN, NOTHING_TO_UNDO, OFFER_MISMATCH, OUTSIDE_ZONE,
            PASS_NOT_ALLOWED, POINT_OCCUPIED, POINT_OUT_OF_RANGE, RATED_GAME, SYMMETRIC_POINTS,
            TOO_MANY_OFFERS, TOURNAMENT_GAME, WRONG_OPENING_STEP, WRONG_POINT_COUNT,
        },
        wire::{
            commands::{ChoiceRequest, MoveRequest, PlainRequest, SideRequest, UndoRequest},
            game::GameView,
        },
    },
    http::{
        ApiResult, code,
        idempotency::IdempotencyKey,
        openapi::{Responses, problems},
    },
};

struct MoveProblems;

impl IntoResponses for MoveProblems {
    fn responses() -> Responses {
        problems(&[
            &[
                POINT_OCCUPIED,
                NOT_YOUR_TURN,
                GAME_OVER,
                GAME_NOT_STARTED,
                WRONG_OPENING_STEP,
                POINT_OUT_OF_RANGE,
                FORBIDDEN_POINT,
                OUTSIDE_ZONE,
                PASS_NOT_ALLOWED,
            ],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Play a move
///
/// Plays for the side to move. The AI's reply is in the same answer and the same commit: both moves
/// are stored, or neither. With `Prefer: respond-async`, the move is stored first.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey, Prefer),
    security((), ("token" = [])),
    request_body = MoveRequest,
    responses(
        (status = 200, description = "The game after the move and any reply; drawn, with `Accept: text/plain`", body = GameView),
        (status = 202, description = "The game after the move, with the AI's reply to follow", body = GameView),
        MoveProblems,
    ),
)]
#[post("/games/{id}/moves")]
pub async fn play_move(
    game_id: GameId,
    call: CommandRequest<MoveRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.command(game_id, &call.request, &call.body.command()?).await?)
}

struct UndoProblems;

impl IntoResponses for UndoProblems {
    fn responses() -> Responses {
        problems(&[
            &[
                NOTHING_TO_UNDO,
                RATED_GAME,
                TOURNAMENT_GAME,
                OFFER_MISMATCH,
                TOO_MANY_OFFERS,
                GAME_OVER,
                GAME_NOT_STARTED,
                WRONG_OPENING_STEP,
            ],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Take moves back
///
/// Goes back to before the last move of the given `color`, the token's owner or the only person.
/// Failing those it takes two plies, or one if there is only one. If that leaves the AI to move, it
/// moves again. A registered opponent must consent, by calling this route too.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<UndoRequest>,
    responses(
        (status = 200, description = "The game after the undo; drawn, with `Accept: text/plain`", body = GameView),
        (status = 202, description = "The game, with the undo on offer; drawn, with `Accept: text/plain`", body = GameView),
        UndoProblems,
    ),
)]
#[post("/games/{id}/undo")]
pub async fn undo(
    game_id: GameId,
    call: CommandRequest<UndoRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.command(game_id, &call.request, &call.body.command()).await?)
}

struct ResignProblems;

impl IntoResponses for ResignProblems {
    fn responses() -> Responses {
        problems(&[&[GAME_OVER, GAME_NOT_STARTED], code::BODY, COMMAND, code::DATABASE])
    }
}

/// Resign
///
/// For the given `color`, the token's owner or the only person; failing those, the side to move.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<SideRequest>,
    responses((status = 200, description = "The finished game; drawn, with `Accept: text/plain`", body = GameView), ResignProblems),
)]
#[post("/games/{id}/resign")]
pub async fn resign(
    game_id: GameId,
    call: CommandRequest<SideRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games
        .command(game_id, &call.request, &Command::Resign(call.body.color.map(Into::into)))
        .await?)
}

struct DrawProblems;

impl IntoResponses for DrawProblems {
    fn responses() -> Responses {
        problems(&[
            &[OFFER_MISMATCH, TOO_MANY_OFFERS, GAME_OVER, GAME_NOT_STARTED],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Offer or accept a draw
///
/// The AI answers at once. It accepts only when it cannot expect to win; otherwise the game goes
/// on, and `warnings` says so.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<SideRequest>,
    responses(
        (status = 200, description = "The drawn game, or the game as it was if the AI declines; drawn, with `Accept: text/plain`", body = GameView),
        (status = 202, description = "The game, with the draw on offer; drawn, with `Accept: text/plain`", body = GameView),
        DrawProblems,
    ),
)]
#[post("/games/{id}/draw")]
pub async fn draw(
    game_id: GameId,
    call: CommandRequest<SideRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games
        .command(game_id, &call.request, &Command::Draw(call.body.color.map(Into::into)))
        .await?)
}

struct DeclineProblems;

impl IntoResponses for DeclineProblems {
    fn responses() -> Responses {
        problems(&[&[NO_OFFER, GAME_OVER, GAME_NOT_STARTED], code::BODY, COMMAND, code::DATABASE])
    }
}

/// Decline or withdraw an offer
///
/// A move clears the offer too.
#[utoipa::path(
    tag = "Games",
    params(GameId),
    security((), ("token" = [])),
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The game, with no offer; drawn, with `Accept: text/plain`", body = GameView), DeclineProblems),
)]
#[delete("/games/{id}/offer")]
pub async fn decline_offer(
    game_id: GameId,
    call: CommandRequest<PlainRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.command(game_id, &call.request, &Command::Decline).await?)
}

struct ChoiceProblems;

impl IntoResponses for ChoiceProblems {
    fn responses() -> Responses {
        problems(&[
            &[WRONG_OPENING_STEP, NOT_YOUR_TURN, GAME_OVER, GAME_NOT_STARTED, POINT_OCCUPIED],
            &[
                COUNT_OUT_OF_RANGE,
                WRONG_POINT_COUNT,
                SYMMETRIC_POINTS,
                NOT_PROPOSED,
                POINT_OUT_OF_RANGE,
            ],
            code::BODY,
            COMMAND,
            code::DATABASE,
        ])
    }
}

/// Take a step of the opening
///
/// The game's `opening_step` says which seat acts, and whether it is to choose a colour, declare a
/// count, propose points or select one. Stones go through the moves route.
#[utoipa::path(
    tag = "Games",
    params(GameId, IdempotencyKey, Prefer),
    security((), ("token" = [])),
    request_body = ChoiceRequest,
    responses(
        (status = 200, description = "The game after the choice and any reply; drawn, with `Accept: text/plain`", body = GameView),
        (status = 202, description = "The game after the choice, with the AI's reply to follow", body = GameView),
        ChoiceProblems,
    ),
)]
#[post("/games/{id}/choice")]
pub async fn choose(
    game_id: GameId,
    call: CommandRequest<ChoiceRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.command(game_id, &call.request, &call.body.command()?).await?)
}
