//! The engine's opinion, over HTTP.

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header::{self, ContentType},
    post,
    web::{Data, Json},
};
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    Analyser,
    wire::{
        position::{AnalysisRequest, AnalysisView, HintQuery},
        review::ReviewView,
        text::ReviewText,
    },
};
use crate::{
    games::{
        GameId,
        error::{
            FORBIDDEN_POINT, GAME_NOT_FOUND, GAME_NOT_OVER, GAME_NOT_STARTED, GAME_OVER,
            POINT_OUT_OF_RANGE, RATED_GAME, VERSION_CONFLICT,
        },
        wire::commands::{PlainRequest, Versioned},
    },
    http::{
        ApiResult,
        accept::Media,
        body::JsonText,
        code,
        extract::Query,
        openapi::{Responses, problems},
    },
    shares::ClientId,
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config.service(analyse).service(hint).service(review);
}

struct AnalysisProblems;

impl IntoResponses for AnalysisProblems {
    fn responses() -> Responses {
        problems(&[&[POINT_OUT_OF_RANGE, FORBIDDEN_POINT], code::BODY, code::DATABASE])
    }
}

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
async fn analyse(
    json: JsonText,
    client: ClientId,
    analyser: Data<Analyser>,
) -> ApiResult<Json<AnalysisView>> {
    let (position, options) = json.parse::<AnalysisRequest>()?.into_parts()?;
    Ok(Json(analyser.analyse(client, position, options).await?.into()))
}

struct HintProblems;

impl IntoResponses for HintProblems {
    fn responses() -> Responses {
        problems(&[
            &[GAME_NOT_FOUND, code::INVALID_REQUEST, RATED_GAME, GAME_OVER, GAME_NOT_STARTED],
            code::DATABASE,
        ])
    }
}

/// Get a hint
///
/// The analysis of a game's current position, or of the one at `ply`. It keeps to the points that
/// the opening allows. A rated game gives none while it is on.
#[utoipa::path(
    tag = "Analysis",
    params(GameId, HintQuery),
    responses((status = 200, description = "The analysis", body = AnalysisView), HintProblems),
)]
#[get("/games/{id}/hint")]
async fn hint(
    game_id: GameId,
    query: Query<HintQuery>,
    client: ClientId,
    analyser: Data<Analyser>,
) -> ApiResult<Json<AnalysisView>> {
    Ok(Json(analyser.hint(client, game_id, query.0.ply, query.0.options()).await?.into()))
}

struct ReviewProblems;

impl IntoResponses for ReviewProblems {
    fn responses() -> Responses {
        problems(&[
            &[GAME_NOT_FOUND, GAME_NOT_OVER, GAME_OVER, VERSION_CONFLICT],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// Review a finished game
///
/// Black's chance after each move, a verdict on the move, and a proof of what was wrong with it. A
/// game always gets the same review. It takes a few seconds at most, and stores nothing.
#[utoipa::path(
    tag = "Analysis",
    params(GameId),
    request_body = Option<PlainRequest>,
    responses((status = 200, description = "The review; in sentences, with `Accept: text/plain`", body = ReviewView), ReviewProblems),
)]
#[post("/games/{id}/review")]
async fn review(
    request: HttpRequest,
    game_id: GameId,
    json: JsonText,
    client: ClientId,
    analyser: Data<Analyser>,
) -> ApiResult<HttpResponse> {
    let found = analyser.review(client, game_id, json.parse::<PlainRequest>()?.version()).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header((header::VARY, "Accept"));
    Ok(match Media::wanted_by(&request, &[Media::Text]) {
        Media::Text => {
            response.insert_header(ContentType::plaintext()).body(ReviewText(&found).to_string())
        }
        _ => response.json(ReviewView::from(&found)),
    })
}
