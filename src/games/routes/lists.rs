//! Listing games.

use actix_web::{HttpRequest, HttpResponse, get, http::header::ContentType, web::Data};
use utoipa::IntoResponses;

use crate::{
    games::{
        Games, Reader, RenderedPage, View,
        wire::{
            game::GameView,
            queries::{FilterQuery, PageQuery},
            summary::Summary,
        },
    },
    http::{
        ApiError, ApiResult, code,
        extract::split_query,
        list::{List, ListBody, paging},
        openapi::{Responses, problems},
    },
    players::{
        Caller, Session,
        error::{INVALID_TOKEN, SIGNED_IN},
    },
    shares::ClientId,
};

struct ListProblems;

impl IntoResponses for ListProblems {
    fn responses() -> Responses {
        problems(&[&[INVALID_TOKEN, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// List games
///
/// Newest first. A game that is not finished, or that has a private player, is listed only to its
/// own registered players, unless it is public. A challenge is listed under its target only to
/// them, and an import only if it is public.
#[utoipa::path(
    tag = "Games",
    params(FilterQuery, PageQuery),
    security((), ("token" = [])),
    responses((status = 200, description = "A page of games, or of summaries with `view=summary`", body = List<GameView>), ListProblems),
)]
#[get("/games")]
pub async fn list_games(
    client: ClientId,
    caller: Caller,
    request: HttpRequest,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let (page, query): (PageQuery, FilterQuery) = split_query(&request, PageQuery::NAMES)?;
    let reader =
        Reader { client, viewer: caller.id(), view: page.view.map_or(View::Full, Into::into) };
    let filter = query.filter(&games.players).await?;
    Ok(respond(games.list(reader, filter, &paging(page.limit, page.cursor)).await?))
}

struct OwnListProblems;

impl IntoResponses for OwnListProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[code::INVALID_REQUEST], code::DATABASE])
    }
}

/// List your games
///
/// Your games, challenges and imports as summaries, newest first. Another `player` is taken as your opponent.
#[utoipa::path(
    tag = "Finding a game",
    params(FilterQuery, PageQuery),
    security(("token" = [])),
    responses((status = 200, description = "A page of summaries", body = List<Summary>), OwnListProblems),
)]
#[get("/me/games")]
pub async fn list_own_games(
    client: ClientId,
    session: Session,
    request: HttpRequest,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let (page, query): (PageQuery, FilterQuery) = split_query(&request, PageQuery::NAMES)?;
    if page.view.map(View::from) == Some(View::Full) {
        return Err(ApiError::invalid(
            "view: this list has summaries; for whole games, use GET /games?player=NAME",
        ));
    }
    let own = session.player.id();
    let filter = query.own_filter(&games.players, own).await?;
    let reader = Reader { client, viewer: Some(own), view: View::Summary };
    Ok(respond(games.list(reader, filter, &paging(page.limit, page.cursor)).await?))
}

fn respond(RenderedPage { page, lease }: RenderedPage) -> HttpResponse {
    HttpResponse::Ok().insert_header(ContentType::json()).body(ListBody::new(page, lease))
}
