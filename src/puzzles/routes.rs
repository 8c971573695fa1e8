//! Puzzles over HTTP.

use actix_web::{
    HttpResponse, get,
    http::header::CACHE_CONTROL,
    post,
    web::{Data, Json, Path},
};
use serde::Serialize;
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    Puzzles,
    error::PUZZLE_NOT_FOUND,
    find,
    wire::{AttemptRequest, NextQuery, PuzzleView, SolutionView, VerdictView},
};
use crate::{
    games::error::{FORBIDDEN_POINT, POINT_OCCUPIED, POINT_OUT_OF_RANGE},
    http::{
        ApiResult,
        body::JsonText,
        code,
        extract::Query,
        openapi::{Responses, problems},
    },
    players::{Caller, error::INVALID_TOKEN},
    shares::ClientId,
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(daily_puzzle)
        .service(next_puzzle)
        .service(get_puzzle)
        .service(attempt_puzzle)
        .service(get_solution);
}

/// For an answer that differs from one request to the next, or whose request must reach the service.
fn uncached(body: impl Serialize) -> HttpResponse {
    HttpResponse::Ok().insert_header((CACHE_CONTROL, "no-store")).json(body)
}

struct DailyProblems;

impl IntoResponses for DailyProblems {
    fn responses() -> Responses {
        problems(&[&[code::RATE_LIMITED]])
    }
}

/// Get the daily puzzle
///
/// It is the same for everyone, and changes at midnight UTC.
#[utoipa::path(
    tag = "Puzzles",
    responses((status = 200, description = "Today's puzzle", body = PuzzleView), DailyProblems),
)]
#[get("/puzzles/daily")]
async fn daily_puzzle(puzzles: Data<Puzzles>) -> HttpResponse {
    uncached(PuzzleView::from(puzzles.daily()))
}

struct NextProblems;

impl IntoResponses for NextProblems {
    fn responses() -> Responses {
        problems(&[&[INVALID_TOKEN, PUZZLE_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Get a puzzle to try
///
/// A random one. With a token, it is near your rating, and one that you have neither solved nor
/// failed, while there are any.
#[utoipa::path(
    tag = "Puzzles",
    security((), ("token" = [])),
    params(NextQuery),
    responses((status = 200, description = "A puzzle", body = PuzzleView), NextProblems),
)]
#[get("/puzzles/next")]
async fn next_puzzle(
    caller: Caller,
    Query(query): Query<NextQuery>,
    puzzles: Data<Puzzles>,
) -> ApiResult<HttpResponse> {
    Ok(uncached(PuzzleView::from(puzzles.next(caller.id(), query.into()).await?)))
}

struct GetProblems;

impl IntoResponses for GetProblems {
    fn responses() -> Responses {
        problems(&[&[PUZZLE_NOT_FOUND, code::RATE_LIMITED]])
    }
}

/// Get a puzzle
///
/// An `id` gives the same puzzle on every server, so it suits a link.
#[utoipa::path(
    tag = "Puzzles",
    params(("id" = String, Path, description = "A puzzle's `id`", example = "8bcd596e")),
    responses((status = 200, description = "The puzzle", body = PuzzleView), GetProblems),
)]
#[get("/puzzles/{id}")]
async fn get_puzzle(id: Path<String>) -> ApiResult<Json<PuzzleView>> {
    Ok(Json(find(&id)?.into()))
}

struct AttemptProblems;

impl IntoResponses for AttemptProblems {
    fn responses() -> Responses {
        problems(&[
            &[INVALID_TOKEN, PUZZLE_NOT_FOUND, POINT_OCCUPIED, POINT_OUT_OF_RANGE, FORBIDDEN_POINT],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// Try a move
///
/// Every move that still meets the goal is right. With a token, your first `solved` or `wrong` at a
/// puzzle moves your `puzzles` record. Nothing else is stored, so a repeat does no harm.
#[utoipa::path(
    tag = "Puzzles",
    security((), ("token" = [])),
    params(("id" = String, Path, description = "A puzzle's `id`", example = "8bcd596e")),
    request_body = AttemptRequest,
    responses((status = 200, description = "The verdict", body = VerdictView), AttemptProblems),
)]
#[post("/puzzles/{id}/attempts")]
async fn attempt_puzzle(
    id: Path<String>,
    client: ClientId,
    caller: Caller,
    json: JsonText,
    puzzles: Data<Puzzles>,
) -> ApiResult<Json<VerdictView>> {
    let puzzle = find(&id)?;
    let line = json.parse::<AttemptRequest>()?.into_line(puzzle.start().size)?;
    Ok(Json(puzzles.attempt(client, caller.id(), puzzle, line).await?.into()))
}

struct SolutionProblems;

impl IntoResponses for SolutionProblems {
    fn responses() -> Responses {
        problems(&[&[INVALID_TOKEN, PUZZLE_NOT_FOUND], code::DATABASE])
    }
}

/// See a solution
///
/// With a token, this fails a puzzle that you have neither solved nor failed yet.
#[utoipa::path(
    tag = "Puzzles",
    security((), ("token" = [])),
    params(("id" = String, Path, description = "A puzzle's `id`", example = "8bcd596e")),
    responses((status = 200, description = "One right line", body = SolutionView), SolutionProblems),
)]
#[get("/puzzles/{id}/solution")]
async fn get_solution(
    id: Path<String>,
    client: ClientId,
    caller: Caller,
    puzzles: Data<Puzzles>,
) -> ApiResult<HttpResponse> {
    let line = puzzles.solution(client, caller.id(), find(&id)?).await?;
    Ok(uncached(SolutionView::new(&line)))
}
