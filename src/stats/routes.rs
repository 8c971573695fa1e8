//! Records, ratings and leaderboards over HTTP.

use actix_web::{
    get,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    Stats,
    wire::{Counts, LeaderboardQuery, PlayerView, RatingChangeView, RatingsQuery},
};
use crate::{
    http::{
        ApiResult, code,
        extract::Query,
        list::{List, paging},
        openapi::{Responses, problems},
    },
    players::{error::PLAYER_NOT_FOUND, path_name},
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config.service(get_player).service(list_players).service(head_to_head).service(list_ratings);
}

struct PlayerProblems;

impl IntoResponses for PlayerProblems {
    fn responses() -> Responses {
        problems(&[&[PLAYER_NOT_FOUND], code::DATABASE])
    }
}

/// Get a player's record
///
/// The counts always equal the player's counted games in `GET /games`.
#[utoipa::path(
    tag = "Players",
    params(("name" = String, Path, description = "In any letter case", example = "Ana")),
    responses((status = 200, description = "The player", body = PlayerView), PlayerProblems),
)]
#[get("/players/{name}")]
async fn get_player(name: Path<String>, stats: Data<Stats>) -> ApiResult<Json<PlayerView>> {
    Ok(Json(stats.record(&path_name(&name)?).await?.into()))
}

struct LeaderboardProblems;

impl IntoResponses for LeaderboardProblems {
    fn responses() -> Responses {
        problems(&[&[code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Get the leaderboard
///
/// The players who have finished a game that counts towards the order, best first and then by name.
/// Anonymous and suspended players are left out.
#[utoipa::path(
    tag = "Players",
    params(LeaderboardQuery),
    responses((status = 200, description = "A page of players", body = List<PlayerView>), LeaderboardProblems),
)]
#[get("/players")]
async fn list_players(
    Query(query): Query<LeaderboardQuery>,
    stats: Data<Stats>,
) -> ApiResult<Json<List<PlayerView>>> {
    let ranking = query.ranking();
    Ok(Json(stats.leaderboard(ranking, &paging(query.limit, query.cursor)).await?.into()))
}

/// Compare two players
///
/// Their counted games against each other.
#[utoipa::path(
    tag = "Players",
    params(
        ("name" = String, Path, description = "The player whose wins are counted", example = "Ana"),
        ("other" = String, Path, description = "Their opponent", example = "Chloe"),
    ),
    responses((status = 200, description = "The counts, from the first player's side", body = Counts), PlayerProblems),
)]
#[get("/players/{name}/versus/{other}")]
async fn head_to_head(
    names: Path<(String, String)>,
    stats: Data<Stats>,
) -> ApiResult<Json<Counts>> {
    let (name, other) = names.into_inner();
    Ok(Json(stats.head_to_head(&path_name(&name)?, &path_name(&other)?).await?.into()))
}

struct RatingsProblems;

impl IntoResponses for RatingsProblems {
    fn responses() -> Responses {
        problems(&[&[PLAYER_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Get a player's rating history
///
/// The rating after each rated game, newest first.
#[utoipa::path(
    tag = "Players",
    params(("name" = String, Path, description = "In any letter case", example = "Ana"), RatingsQuery),
    responses((status = 200, description = "A page of changes", body = List<RatingChangeView>), RatingsProblems),
)]
#[get("/players/{name}/ratings")]
async fn list_ratings(
    name: Path<String>,
    Query(query): Query<RatingsQuery>,
    stats: Data<Stats>,
) -> ApiResult<Json<List<RatingChangeView>>> {
    let player = stats.players.get(&path_name(&name)?).await?.id();
    let paging = paging(query.limit, query.cursor);
    Ok(Json(stats.rating_history(player, query.rule.map(Into::into), &paging).await?.into()))
}
