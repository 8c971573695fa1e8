//! Listing, reading and following tournaments.

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header,
    web::{Data, Json},
};
use utoipa::IntoResponses;

use super::reply::{entity_tag, holding, render};
use crate::{
    games::TournamentId,
    http::{
        ApiResult,
        cache::{self, Freshness},
        code,
        extract::Query,
        list::{List, paging},
        openapi::{Responses, problems},
        sse,
    },
    players::{self, Caller, error::SIGNED_IN},
    shares::ClientId,
    tournaments::{
        Tournaments,
        error::TOURNAMENT_NOT_FOUND,
        store::lists::{self, Filter},
        wire::{
            requests::TournamentsQuery,
            view::{TournamentSummary, TournamentView},
        },
    },
};

struct ListProblems;

impl IntoResponses for ListProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[code::INVALID_REQUEST], code::DATABASE])
    }
}

/// List tournaments
///
/// The public ones and your own, newest first, without their standings and pairings.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentsQuery),
    security((), ("token" = [])),
    responses((status = 200, description = "A page of tournaments", body = List<TournamentSummary>), ListProblems),
)]
#[get("/tournaments")]
pub async fn list_tournaments(
    caller: Caller,
    Query(query): Query<TournamentsQuery>,
    tournaments: Data<Tournaments>,
) -> ApiResult<Json<List<TournamentSummary>>> {
    let mine = query.mine.unwrap_or_default();
    if mine && caller.player.is_none() {
        let cause = "mine=true is for a registered player";
        return Err(players::Error::TokenRequired(cause.into()).into());
    }
    let filter =
        Filter { public: !mine, player: caller.id(), status: query.status.map(Into::into) };
    let page = lists::list(&tournaments.db, &filter, &paging(query.limit, query.cursor)).await?;
    Ok(Json(page.into()))
}

struct GetProblems;

impl IntoResponses for GetProblems {
    fn responses() -> Responses {
        problems(&[&[TOURNAMENT_NOT_FOUND], code::DATABASE])
    }
}

/// Get a tournament
///
/// `Accept: text/csv` gives the standings for a spreadsheet, and `text/plain` a cross table.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentId, ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier answer")),
    responses(
        (status = 200, description = "The tournament",
            body = TournamentView,
            headers(("ETag" = String))),
        (status = 304, description = "The tournament has not changed"),
        GetProblems,
    ),
)]
#[get("/tournaments/{id}")]
pub async fn get_tournament(
    request: HttpRequest,
    client: ClientId,
    tournament_id: TournamentId,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    let room = tournaments.make_room(client, tournament_id).await?;
    let tournament = tournaments.tournament(tournament_id).await?;
    Ok(match cache::check(&request, entity_tag(&request, &tournament)) {
        Freshness::Current(mut response) => {
            response.insert_header((header::VARY, "Accept")).finish()
        }
        Freshness::Stale(response) => holding(room, render(&request, response, tournament).await?),
    })
}

/// Follow a tournament live
///
/// Server-sent events for `EventSource`: the whole tournament at once, then again after each change,
/// with `id` set to its `version`. The stream does not end, so Swagger UI cannot show it; try `curl -N`.
#[utoipa::path(
    tag = "Tournaments",
    params(TournamentId),
    responses(
        (status = 200, description = "Each event's `data` is the tournament as JSON", content_type = "text/event-stream", body = String),
        GetProblems,
    ),
)]
#[get("/tournaments/{id}/events")]
pub async fn follow_tournament(
    client: ClientId,
    tournament_id: TournamentId,
    tournaments: Data<Tournaments>,
) -> ApiResult<HttpResponse> {
    Ok(sse::respond(tournaments.follow(client, tournament_id).await?))
}
