//! What a seat does while a game is on.

use actix_web::{delete, post, web::Data};

use crate::{
    app::{App, Command},
    http::{
        extract::Call,
        openapi::problems,
        problem::ApiResult,
        wire::{
            commands::{ChoiceRequest, MoveRequest, PlainRequest, SideRequest, UndoRequest},
            game::GameView,
        },
    },
    model::{Answer, GameId},
};

problems!(MoveProblems: BODY, SEAT, READ; PointOccupied, NotYourTurn, GameOver, GameNotStarted, WrongOpeningStep, PointOutOfRange, ForbiddenPoint);

/// Play a move
///
/// Plays for the side to move. The AI's reply is in the same answer and the same commit: both moves
/// are stored, or neither.
#[utoipa::path(
    tag = "Games",
    request_body = MoveRequest,
    responses((status = 200, description = "The game after the move and any reply", body = GameView), MoveProblems),
)]
#[post("/games/{id}/moves")]
pub async fn play_move(
    game_id: GameId,
    call: Call<MoveRequest>,
    app: Data<App>,
) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &call.body.command()?).await?)
}

problems!(UndoProblems: BODY, SEAT, READ; NothingToUndo, RatedGame, OfferMismatch, GameOver, GameNotStarted, WrongOpeningStep);

/// Take moves back
///
/// Goes back to before the last move of the given `color`, the token's owner or the only person.
/// Failing those it takes two plies, or one if there is only one. If that leaves the AI to move, it
/// moves again. A registered opponent must consent, by calling this route too.
#[utoipa::path(
    tag = "Games",
    request_body = Option<UndoRequest>,
    responses(
        (status = 200, description = "The game after the undo", body = GameView),
        (status = 202, description = "The game, with the undo on offer", body = GameView),
        UndoProblems,
    ),
)]
#[post("/games/{id}/undo")]
pub async fn undo(game_id: GameId, call: Call<UndoRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &call.body.command()).await?)
}

problems!(ResignProblems: BODY, SEAT, READ; GameOver, GameNotStarted);

/// Resign
///
/// For the given `color`, the token's owner or the only person; failing those, the side to move.
#[utoipa::path(
    tag = "Games",
    request_body = Option<SideRequest>,
    responses((status = 200, description = "The finished game", body = GameView), ResignProblems),
)]
#[post("/games/{id}/resign")]
pub async fn resign(game_id: GameId, call: Call<SideRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app
        .command(game_id, &call.request, &Command::Resign(call.body.color.map(Into::into)))
        .await?)
}

problems!(DrawProblems: BODY, SEAT, READ; OfferMismatch, GameOver, GameNotStarted);

/// Offer or accept a draw
///
/// The AI answers at once. It accepts only when it cannot expect to win; otherwise the game goes
/// on, and `warnings` says so.
#[utoipa::path(
    tag = "Games",
    request_body = Option<SideRequest>,
    responses(
        (status = 200, description = "The drawn game, or the game as it was if the AI declines", body = GameView),
        (status = 202, description = "The game, with the draw on offer", body = GameView),
        DrawProblems,
    ),
)]
#[post("/games/{id}/draw")]
pub async fn draw(game_id: GameId, call: Call<SideRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &Command::Draw(call.body.color.map(Into::into))).await?)
}

problems!(DeclineProblems: BODY, SEAT, READ; NoOffer, GameOver, GameNotStarted);

/// Decline or withdraw an offer
///
/// A move clears the offer too.
#[utoipa::path(
    tag = "Games",
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The game, with no offer", body = GameView), DeclineProblems),
)]
#[delete("/games/{id}/offer")]
pub async fn decline_offer(
    game_id: GameId,
    call: Call<PlainRequest>,
    app: Data<App>,
) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &Command::Decline).await?)
}

problems!(ChoiceProblems: BODY, SEAT, READ; WrongOpeningStep, NotYourTurn, GameOver, GameNotStarted);

/// Make a swap2 choice
///
/// The game's `swap2` says which seat chooses, and from what. The seats take their colours as chosen.
#[utoipa::path(
    tag = "Games",
    request_body = ChoiceRequest,
    responses((status = 200, description = "The game after the choice and any reply", body = GameView), ChoiceProblems),
)]
#[post("/games/{id}/choice")]
pub async fn choose(
    game_id: GameId,
    call: Call<ChoiceRequest>,
    app: Data<App>,
) -> ApiResult<Answer> {
    Ok(app.command(game_id, &call.request, &call.body.command()?).await?)
}
