//! Records and ratings.

use actix_web::{
    get,
    web::{Data, Json},
};

use crate::{
    app::App,
    http::{
        extract::{Names, Params},
        openapi::problems,
        problem::ApiResult,
        wire::{
            lists::{LeaderboardQuery, List, RatingsQuery},
            player::{Counts, PlayerView, RatingChangeView},
        },
    },
    model::Name,
};

problems!(PlayerProblems: READ; PlayerNotFound);

/// Get a player's record
///
/// The counts always equal the player's counted games in `GET /games`.
#[utoipa::path(
    tag = "Players",
    params(("name" = String, Path, description = "In any letter case", example = "Ana")),
    responses((status = 200, description = "The player", body = PlayerView), PlayerProblems),
)]
#[get("/players/{name}")]
pub async fn get_player(names: Names<Name>, app: Data<App>) -> ApiResult<Json<PlayerView>> {
    Ok(Json(app.player(&names.0).await?.into()))
}

problems!(LeaderboardProblems: READ; InvalidRequest);

/// Get the leaderboard
///
/// The players who have finished a game that counts towards the order, best first and then by name.
#[utoipa::path(
    tag = "Players",
    params(LeaderboardQuery),
    responses((status = 200, description = "A page of players", body = List<PlayerView>), LeaderboardProblems),
)]
#[get("/players")]
pub async fn list_players(
    query: Params<LeaderboardQuery>,
    app: Data<App>,
) -> ApiResult<Json<List<PlayerView>>> {
    Ok(Json(app.leaderboard(query.0.ranking(), &query.0.paging()).await?.into()))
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
pub async fn head_to_head(names: Names<(Name, Name)>, app: Data<App>) -> ApiResult<Json<Counts>> {
    let Names((name, other)) = names;
    Ok(Json(app.rivalry(&name, &other).await?.into()))
}

problems!(RatingsProblems: READ; PlayerNotFound, InvalidRequest);

/// Get a player's rating history
///
/// The rating after each rated game, newest first.
#[utoipa::path(
    tag = "Players",
    params(("name" = String, Path, description = "In any letter case", example = "Ana"), RatingsQuery),
    responses((status = 200, description = "A page of changes", body = List<RatingChangeView>), RatingsProblems),
)]
#[get("/players/{name}/ratings")]
pub async fn list_ratings(
    names: Names<Name>,
    query: Params<RatingsQuery>,
    app: Data<App>,
) -> ApiResult<Json<List<RatingChangeView>>> {
    Ok(Json(
        app.rating_changes(&names.0, query.0.rule.map(Into::into), &query.0.paging()).await?.into(),
    ))
}
