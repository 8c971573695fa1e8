//! Listing games.

use actix_web::{HttpResponse, get, http::header::ContentType, web::Data};
use utoipa::IntoResponses;

use crate::{
    games::{
        GameFilter, Games, Reader, RenderedPage, View,
        wire::{game::GameView, queries::GamesQuery, summary::Summary},
    },
    http::{
        ApiError, ApiResult, code,
        extract::Query,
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
    params(GamesQuery),
    security((), ("token" = [])),
    responses((status = 200, description = "A page of games, or of summaries with `view=summary`", body = List<GameView>), ListProblems),
)]
#[get("/games")]
pub async fn list_games(
    client: ClientId,
    caller: Caller,
    Query(query): Query<GamesQuery>,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let reader =
        Reader { client, viewer: caller.id(), view: query.view.map_or(View::Full, Into::into) };
    let filter = query.filter(&games.players).await?;
    if filter.player.is_none() && (filter.opponent.is_some() || filter.result.is_some()) {
        return Err(ApiError::invalid("opponent and outcome are a player's; give player too"));
    }
    if filter.player.is_none() && filter.to_act.is_some() {
        return Err(ApiError::invalid(
            "to_act is a player's; give player too, or use GET /me/games",
        ));
    }
    Ok(respond(games.list(reader, filter, &paging(query.limit, query.cursor)).await?))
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
    params(GamesQuery),
    security(("token" = [])),
    responses((status = 200, description = "A page of summaries", body = List<Summary>), OwnListProblems),
)]
#[get("/me/games")]
pub async fn list_own_games(
    client: ClientId,
    session: Session,
    Query(query): Query<GamesQuery>,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    if query.view.map(View::from) == Some(View::Full) {
        return Err(ApiError::invalid(
            "view: this list has summaries; for whole games, use GET /games?player=NAME",
        ));
    }
    let own = session.player.id();
    let asked = query.filter(&games.players).await?;
    let opponent = asked.opponent.or(asked.player.filter(|&player| player != own));
    let filter = GameFilter { player: Some(own), opponent, with_imports: true, ..asked };
    let reader = Reader { client, viewer: Some(own), view: View::Summary };
    Ok(respond(games.list(reader, filter, &paging(query.limit, query.cursor)).await?))
}

fn respond(RenderedPage { page, lease }: RenderedPage) -> HttpResponse {
    HttpResponse::Ok().insert_header(ContentType::json()).body(ListBody::new(page, lease))
}
