//! Records, ratings, statistics and leaderboards over HTTP.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder, get,
    http::header,
    web::{Data, Json, Path},
};
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use super::{
    MAX_TABLE_ROWS, Standing, Stats, store,
    wire::{
        Counts, LeaderboardQuery, PlayerView, RatingChangeView, RatingsQuery, Statistic,
        StatsQuery, table,
    },
};
use crate::{
    db::Page,
    http::{
        ApiResult,
        accept::Media,
        code, csv,
        extract::Query,
        list::{List, cursor, paging},
        openapi::{Responses, problems},
    },
    players::{
        Caller,
        error::{INVALID_TOKEN, PLAYER_NOT_FOUND},
        path_name,
    },
    shares::ClientId,
};

/// Enough for most groupings to need one page.
const DEFAULT_GROUPS: u16 = 100;

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(get_player)
        .service(list_players)
        .service(get_stats)
        .service(head_to_head)
        .service(list_ratings);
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

/// Get the leaderboard, or find players
///
/// The players who have finished a game that counts towards the order, best first and then by name.
/// Anonymous and suspended players are left out. `Accept: text/csv` gives a table.
#[utoipa::path(
    tag = "Players",
    params(LeaderboardQuery),
    responses(
        (status = 200, description = "A page of players",
            body = List<PlayerView>,
            headers(("Link" = String, description = "In CSV, the `next` page, if there is one"))),
        LeaderboardProblems,
    ),
)]
#[get("/players")]
async fn list_players(
    request: HttpRequest,
    client: ClientId,
    Query(query): Query<LeaderboardQuery>,
    stats: Data<Stats>,
) -> ApiResult<HttpResponse> {
    let board = query.leaderboard()?;
    let paging = paging(query.limit, query.cursor);
    if !wants_csv(&request) {
        let page = stats.leaderboard(&board, &paging).await?;
        return Ok(negotiated().json(List::<PlayerView>::from(page)));
    }
    let row = |record: &_| table::player(record, &board);
    let Page { items: rows, next } = if query.limit.is_some() {
        let Page { items, next } = stats.leaderboard(&board, &paging).await?;
        Page { items: items.iter().map(row).collect(), next }
    } else {
        stats.long_leaderboard(client, &board, paging.after, row).await?
    };
    Ok(csv::respond(linked_to(&request, next), table::PLAYER, rows))
}

struct StatsProblems;

impl IntoResponses for StatsProblems {
    fn responses() -> Responses {
        problems(&[&[INVALID_TOKEN, PLAYER_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Get a player's statistics
///
/// Their counted games in groups. Days, weeks and months come newest first, AI levels from the
/// lowest, and the rest by most games. A game with no opponent's name, AI level or opening's name is
/// left out of that grouping. Whom a private player has met is shown only to the two players'
/// tokens. `Accept: text/csv` gives a table.
#[utoipa::path(
    tag = "Players",
    params(("name" = String, Path, description = "In any letter case", example = "Ana"), StatsQuery),
    security((), ("token" = [])),
    responses(
        (status = 200, description = "A page of groups",
            body = List<Statistic>,
            headers(("Link" = String, description = "In CSV, the `next` page, if there is one"))),
        StatsProblems,
    ),
)]
#[get("/players/{name}/stats")]
async fn get_stats(
    request: HttpRequest,
    client: ClientId,
    caller: Caller,
    name: Path<String>,
    Query(query): Query<StatsQuery>,
    stats: Data<Stats>,
) -> ApiResult<HttpResponse> {
    let is_csv = wants_csv(&request);
    let default_limit = if is_csv { MAX_TABLE_ROWS } else { DEFAULT_GROUPS };
    let breakdown = query.breakdown();
    let wanted = store::breakdown::Request {
        player: stats.players.get(&path_name(&name)?).await?.identity,
        viewer: caller.id(),
        breakdown,
        limit: query.limit.map_or(default_limit, |limit| limit.get().into()),
        after: paging(None, query.cursor).after,
    };
    let Page { items, next } = stats.breakdown(client, wanted).await?;
    let items: Vec<_> =
        items.into_iter().map(|group| Statistic::new(group, breakdown.by)).collect();
    Ok(if is_csv {
        table::statistics(linked_to(&request, next), breakdown.by, &items)
    } else {
        negotiated().json(List::<Statistic>::from(Page { items, next }))
    })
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

fn wants_csv(request: &HttpRequest) -> bool {
    Media::wanted_by(request, &[Media::Csv]) == Media::Csv
}

fn negotiated() -> HttpResponseBuilder {
    let mut response = HttpResponse::Ok();
    response.insert_header((header::VARY, "Accept"));
    response
}

/// A table has no place for `next`, so a header links to it. The link is relative, and so holds
/// behind any prefix.
fn linked_to(request: &HttpRequest, next: Option<Standing>) -> HttpResponseBuilder {
    let mut response = negotiated();
    if let Some(next) = next {
        let asked = form_urlencoded::parse(request.query_string().as_bytes());
        let query = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(asked.filter(|(name, _)| name != "cursor"))
            .append_pair("cursor", &cursor(&next))
            .finish();
        response.insert_header((header::LINK, format!(r#"<?{query}>; rel="next""#)));
    }
    response
}
