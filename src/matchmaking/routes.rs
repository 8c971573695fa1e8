//! Seeks over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

use std::time::Duration;

use actix_web::{
    HttpRequest, HttpResponse, delete, get, post,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    Matchmaker,
    error::{SEEK_MATCHED, SEEK_NOT_FOUND},
    wire::{SeekQuery, SeekRequest, SeekView, WaitSeconds},
};
use crate::{
    digest::Digest,
    http::{
        ApiResult,
        body::JsonText,
        code,
        extract::Query,
        idempotency::IdempotencyKey,
        location::location,
        openapi::{Responses, problems},
    },
    players::{
        Session,
        error::{SIGNED_IN, SUSPENDED},
    },
    shares::ClientId,
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config.service(create_seek).service(get_seek).service(withdraw_seek);
}

struct CreateProblems;

impl IntoResponses for CreateProblems {
    fn responses() -> Responses {
        problems(&[
            SIGNED_IN,
            &[SUSPENDED, code::IDEMPOTENCY_KEY_REUSED],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// Seek a game
///
/// You are paired with the nearest in rating who seeks the same game, and it starts at once. Ask
/// about the seek until it is matched: 30 s of silence ends it. It replaces any that you had.
#[utoipa::path(
    tag = "Finding a game",
    security(("token" = [])),
    params(IdempotencyKey),
    request_body = Option<SeekRequest>,
    responses(
        (status = 201, description = "The seek", body = SeekView, headers(("Location" = String, description = "The seek's path"))),
        CreateProblems,
    ),
)]
#[post("/seeks")]
async fn create_seek(
    request: HttpRequest,
    session: Session,
    json: JsonText,
    matchmaker: Data<Matchmaker>,
) -> ApiResult<HttpResponse> {
    let content = || Digest::of([json.canonical().as_bytes()]);
    let idempotency = IdempotencyKey::of(&request, Some(&session.token), &content)?;
    let (settings, range) = json.parse::<SeekRequest>()?.into_parts()?;
    let seek = matchmaker.seek(&session.player, settings, range, idempotency).await?;
    Ok(HttpResponse::Created()
        .insert_header(location(&request, format_args!("/seeks/{}", seek.id)))
        .json(SeekView::from(seek)))
}

struct GetProblems;

impl IntoResponses for GetProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[SEEK_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Wait for a match
///
/// Gives your seek as soon as it is matched, or after `wait_s`. Asking keeps it alive.
#[utoipa::path(
    tag = "Finding a game",
    security(("token" = [])),
    params(("id" = String, Path, description = "The `id` from the answer to `POST /seeks`"), SeekQuery),
    responses((status = 200, description = "The seek", body = SeekView), GetProblems),
)]
#[get("/seeks/{id}")]
async fn get_seek(
    id: Path<String>,
    client: ClientId,
    session: Session,
    Query(query): Query<SeekQuery>,
    matchmaker: Data<Matchmaker>,
) -> ApiResult<Json<SeekView>> {
    let wait = Duration::from_secs(query.wait_s.map_or(0, WaitSeconds::get));
    Ok(Json(matchmaker.await_match(client, session.player.id(), &id, wait).await?.into()))
}

struct WithdrawProblems;

impl IntoResponses for WithdrawProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[SEEK_NOT_FOUND, SEEK_MATCHED], code::DATABASE])
    }
}

/// Withdraw a seek
///
/// After a 204, no game comes of it.
#[utoipa::path(
    tag = "Finding a game",
    security(("token" = [])),
    params(("id" = String, Path, description = "The `id` from the answer to `POST /seeks`")),
    responses((status = 204, description = "It is withdrawn"), WithdrawProblems),
)]
#[delete("/seeks/{id}")]
async fn withdraw_seek(
    id: Path<String>,
    session: Session,
    matchmaker: Data<Matchmaker>,
) -> ApiResult<HttpResponse> {
    matchmaker.withdraw(session.player.id(), &id).await?;
    Ok(HttpResponse::NoContent().finish())
}
