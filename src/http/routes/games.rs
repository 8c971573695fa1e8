//! Creating, reading and listing games.

use actix_web::{
    HttpRequest, HttpResponse, get, guard::GuardContext, http::header, post, web::Data,
};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::{
    app::{App, Caller},
    http::{
        cache::{self, Freshness},
        extract::{Call, Params},
        openapi::problems,
        problem::{ApiError, ApiResult},
        reply::Format,
        wire::{
            game::GameView,
            lists::{GamesQuery, List},
            new_game::GameRequest,
            parse::digits,
        },
    },
    model::{Answer, Game, GameId},
};

problems!(CreateProblems: BODY, READ; InvalidToken, GuestsDisabled, PointOutOfRange, ForbiddenPoint, IdempotencyKeyReused);

/// Start a game
///
/// If the AI opens, its move is in the answer. A caller with a token who names no seat as theirs
/// takes the first nameless one. With an open seat or a challenge, the game waits for up to a day.
#[utoipa::path(
    tag = "Games",
    request_body = Option<GameRequest>,
    responses(
        (status = 201, description = "The new game", body = GameView, headers(("Location" = String, description = "The game's path"))),
        CreateProblems,
    ),
)]
#[post("/games")]
pub async fn create_game(call: Call<GameRequest>, app: Data<App>) -> ApiResult<Answer> {
    Ok(app.create(&call.request, &call.body.try_into()?).await?)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct GameQuery {
    /// Shows the game as it stood after this many moves.
    #[serde(default, deserialize_with = "digits::<0, 676, _, _>")]
    #[param(maximum = 676)]
    ply: Option<usize>,
}

problems!(GetProblems: READ; GameNotFound, InvalidRequest);

/// Get a game
///
/// Every answered change is already saved, so this is also how to resume one.
#[utoipa::path(
    tag = "Games",
    params(GameQuery, ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier answer")),
    responses(
        (status = 200, description = "The game", body = GameView, headers(("ETag" = String))),
        (status = 304, description = "The game has not changed"),
        GetProblems,
    ),
)]
#[get("/games/{id}", guard = "is_not_import")]
pub async fn get_game(
    request: HttpRequest,
    game_id: GameId,
    query: Params<GameQuery>,
    app: Data<App>,
) -> ApiResult<HttpResponse> {
    let game = app.game(game_id).await?;
    let (ply, format) = (checked_ply(&game, query.0.ply)?, Format::wanted_by(&request));
    Ok(match cache::check(&request, entity_tag(&game, ply, format)) {
        Freshness::Current(mut response) => {
            response.insert_header((header::VARY, "Accept")).finish()
        }
        Freshness::Stale(response) => format.render(response, &GameView::at_ply(&game, ply)),
    })
}

fn is_not_import(context: &GuardContext<'_>) -> bool {
    context.head().uri.path() != "/games/import"
}

/// The ply that a query asks for, or the game's last.
pub fn checked_ply(game: &Game, ply: Option<usize>) -> ApiResult<usize> {
    let moves = game.play.position().moves().len();
    match ply.unwrap_or(moves) {
        ply if ply <= moves => Ok(ply),
        ply => Err(ApiError::invalid(format!(
            "ply: {ply} is past the end; this game's plies run from 0 to {moves}"
        ))),
    }
}

/// Registering a guest changes how their games read, and is the one change that leaves the version.
fn entity_tag(game: &Game, ply: usize, format: Format) -> String {
    let registered = game.holders.iter().filter(|holder| holder.is_registered()).count();
    format!("{}.{ply}.{registered}.{}", game.version, format as u8)
}

problems!(ListProblems: READ; InvalidToken, InvalidRequest);

/// List games
///
/// Newest first. A game that is not finished is listed only to its own registered players, unless
/// it is public. A challenge is listed under its target only to them, and an import only if it is public.
#[utoipa::path(
    tag = "Games",
    params(GamesQuery),
    security((), ("token" = [])),
    responses((status = 200, description = "A page of games", body = List<GameView>), ListProblems),
)]
#[get("/games")]
pub async fn list_games(
    caller: Caller,
    query: Params<GamesQuery>,
    app: Data<App>,
) -> ApiResult<HttpResponse> {
    let page = app.games(&caller, &query.0.filter(), &query.0.paging()).await?;
    Ok(HttpResponse::Ok().json(List::new(page.items.iter().map(GameView::of), page.next.as_ref())))
}
