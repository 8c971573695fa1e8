//! The engine's opinion.

use actix_web::{
    get, post,
    web::{Data, Json},
};

use crate::{
    app::App,
    http::{
        body::JsonText,
        extract::Params,
        openapi::problems,
        problem::ApiResult,
        wire::{
            analysis::{AnalysisRequest, AnalysisView, HintQuery},
            commands::{PlainRequest, Versioned},
            review::Review,
        },
    },
    model::GameId,
};

problems!(AnalysisProblems: BODY, READ; PointOutOfRange, ForbiddenPoint);

/// Analyse a position
///
/// The best moves and their chances, and a proof if either side wins by force. It stores nothing,
/// and stops when the client leaves.
#[utoipa::path(
    tag = "Analysis",
    request_body = Option<AnalysisRequest>,
    responses((status = 200, description = "The analysis", body = AnalysisView), AnalysisProblems),
)]
#[post("/analysis")]
pub async fn analyse(json: JsonText, app: Data<App>) -> ApiResult<Json<AnalysisView>> {
    let (position, depth) = json.parse::<AnalysisRequest>()?.into_parts()?;
    Ok(Json(app.analyse(position, depth).await?.into()))
}

problems!(HintProblems: READ; GameNotFound, InvalidRequest, RatedGame, GameOver, GameNotStarted);

/// Get a hint
///
/// The analysis of a game's current position. A rated game gives none.
#[utoipa::path(
    tag = "Analysis",
    params(HintQuery),
    responses((status = 200, description = "The analysis", body = AnalysisView), HintProblems),
)]
#[get("/games/{id}/hint")]
pub async fn hint(
    game_id: GameId,
    query: Params<HintQuery>,
    app: Data<App>,
) -> ApiResult<Json<AnalysisView>> {
    Ok(Json(app.hint(game_id, query.0.depth()).await?.into()))
}

problems!(ReviewProblems: BODY, READ; GameNotFound, GameNotOver, GameOver, VersionConflict);

/// Review a finished game
///
/// Black's chance after each move, and a verdict on the move. It takes up to 5 seconds, and stores
/// nothing.
#[utoipa::path(
    tag = "Analysis",
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The review", body = Review), ReviewProblems),
)]
#[post("/games/{id}/review")]
pub async fn review(game_id: GameId, json: JsonText, app: Data<App>) -> ApiResult<Json<Review>> {
    Ok(Json(app.review(game_id, json.parse::<PlainRequest>()?.version()).await?.into()))
}
