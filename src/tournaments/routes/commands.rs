//! Making, entering and running a tournament.

use actix_web::{HttpRequest, HttpResponse, post, web::Data};
use utoipa::IntoResponses;

use super::{
    extract::Call,
    reply::{answer, render},
};
use crate::{
    games::TournamentId,
    http::{
        ApiResult,
        code::{self, Code},
        idempotency::IdempotencyKey,
        location::location,
        openapi::{Responses, problems},
    },
    players::error::{BLOCKED, SIGNED_IN, SUSPENDED},
    tournaments::{
        Tournaments,
        error::{
            ALREADY_ENTERED, CONSENT_REQUIRED, ENTRIES_CLOSED, NOT_ENTERED, NOT_ORGANISER,
            OWN_GAME, PAIRING_NOT_FOUND, ROUND_UNFINISHED, TOO_FEW_PLAYERS, TOO_MANY_TOURNAMENTS,
            TOURNAMENT_FULL, TOURNAMENT_NOT_FOUND, TOURNAMENT_OVER,
        },
        wire::{
            requests::{
                EntrantRequest, FinishRequest, PairingResultRequest, RoundRequest,
                TournamentRequest,
            },
            view::TournamentView,
        },
    },
};

/// What any command on a tournament can answer, and `own`.
fn command_problems(own: &[Code]) -> Responses {
    let shared = &[TOURNAMENT_NOT_FOUND, NOT_ORGANISER, code::IDEMPOTENCY_KEY_REUSED];
    problems(&[SIGNED_IN, shared, own, code::BODY, code::DATABASE])
}

struct CreateProblems;

impl IntoResponses for CreateProblems {
    fn responses() -> Responses {
        let own = &[SUSPENDED, TOO_MANY_TOURNAMENTS, code::IDEMPOTENCY_KEY_REUSED];
        problems(&[SIGNED_IN, own, code::BODY, code::DATABASE])
    }
}

/// Make a tournament
///
/// You are its organiser. It is open for entries until you start its first round, and to latecomers after that.
/// The example is played over the board, so that you can try it alone: join twice, with two names, and start a round.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(IdempotencyKey),
    request_body = TournamentRequest,
    responses(
        (status = 201, description = "The new tournament", body = TournamentView, headers(("Location" = String, description = "The tournament's path"))),
        CreateProblems,
    ),
)]
#[post("/tournaments")]
pub async fn create_tournament(
    http: HttpRequest,
    call: Call<TournamentRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let tournament = tournaments.create(&call.request, call.body.settings()?).await?;
    let mut response = HttpResponse::Created();
    response.insert_header(location(&http, format_args!("/tournaments/{}", tournament.header.id)));
    Ok(render(&http, response, tournament).await?)
}

struct JoinProblems;

impl IntoResponses for JoinProblems {
    fn responses() -> Responses {
        command_problems(&[
            SUSPENDED,
            BLOCKED,
            CONSENT_REQUIRED,
            ALREADY_ENTERED,
            TOURNAMENT_FULL,
            ENTRIES_CLOSED,
            TOURNAMENT_OVER,
        ])
    }
}

/// Join a tournament
///
/// Joining is your consent to its games, and joining again takes back a withdrawal. Over the board,
/// the organiser enters people by `name`.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(TournamentId, IdempotencyKey),
    request_body = Option<EntrantRequest>,
    responses((status = 200, description = "The tournament", body = TournamentView), JoinProblems),
)]
#[post("/tournaments/{id}/join")]
pub async fn join_tournament(
    http: HttpRequest,
    tournament_id: TournamentId,
    call: Call<EntrantRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let join = tournaments.join(&call.request, tournament_id, call.body.name.as_ref());
    answer(&http, tournament_id, join).await
}

struct WithdrawProblems;

impl IntoResponses for WithdrawProblems {
    fn responses() -> Responses {
        command_problems(&[NOT_ENTERED, TOURNAMENT_OVER])
    }
}

/// Withdraw from a tournament
///
/// You keep your results and any game that is on, and are paired no more. The organiser may withdraw
/// anyone by `name`.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(TournamentId, IdempotencyKey),
    request_body = Option<EntrantRequest>,
    responses((status = 200, description = "The tournament", body = TournamentView), WithdrawProblems),
)]
#[post("/tournaments/{id}/withdraw")]
pub async fn withdraw_from_tournament(
    http: HttpRequest,
    tournament_id: TournamentId,
    call: Call<EntrantRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let withdraw = tournaments.withdraw(&call.request, tournament_id, call.body.name.as_ref());
    answer(&http, tournament_id, withdraw).await
}

struct RoundProblems;

impl IntoResponses for RoundProblems {
    fn responses() -> Responses {
        command_problems(&[
            SUSPENDED,
            NOT_ENTERED,
            ROUND_UNFINISHED,
            TOO_FEW_PLAYERS,
            TOURNAMENT_OVER,
        ])
    }
}

/// Start the next round
///
/// For the organiser, once the last round has all its results. Online, its games start at once.
/// Whoever is left out of `pairings` scores nothing.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(TournamentId, IdempotencyKey),
    request_body = Option<RoundRequest>,
    responses((status = 200, description = "The tournament", body = TournamentView), RoundProblems),
)]
#[post("/tournaments/{id}/rounds")]
pub async fn start_round(
    http: HttpRequest,
    tournament_id: TournamentId,
    call: Call<RoundRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let by_hand = call.body.by_hand()?;
    let start = tournaments.start_round(&call.request, tournament_id, by_hand.as_deref());
    answer(&http, tournament_id, start).await
}

struct ResultProblems;

impl IntoResponses for ResultProblems {
    fn responses() -> Responses {
        command_problems(&[NOT_ENTERED, PAIRING_NOT_FOUND, OWN_GAME])
    }
}

/// Enter or correct a result
///
/// For the organiser, in any round and after the end too. A game that is still on is aborted. One
/// that has finished keeps its own result, as do the players' records and ratings.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(TournamentId, IdempotencyKey),
    request_body = PairingResultRequest,
    responses((status = 200, description = "The tournament", body = TournamentView), ResultProblems),
)]
#[post("/tournaments/{id}/results")]
pub async fn enter_result(
    http: HttpRequest,
    tournament_id: TournamentId,
    call: Call<PairingResultRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let result = call.body.result()?;
    let enter = tournaments.enter_result(&call.request, tournament_id, &result);
    answer(&http, tournament_id, enter).await
}

struct FinishProblems;

impl IntoResponses for FinishProblems {
    fn responses() -> Responses {
        command_problems(&[])
    }
}

/// Finish a tournament early
///
/// For the organiser. The present round becomes the last, and a tournament that has not started ends at once.
#[utoipa::path(
    tag = "Tournaments",
    security(("token" = [])),
    params(TournamentId, IdempotencyKey),
    request_body = Option<FinishRequest>,
    responses((status = 200, description = "The tournament", body = TournamentView), FinishProblems),
)]
#[post("/tournaments/{id}/finish")]
pub async fn finish_tournament(
    http: HttpRequest,
    tournament_id: TournamentId,
    call: Call<FinishRequest>,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    answer(&http, tournament_id, tournaments.finish(&call.request, tournament_id)).await
}
