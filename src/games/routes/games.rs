//! Creating and reading games.

use actix_web::{
    HttpRequest, HttpResponse, get, guard::GuardContext, http::header, post, web::Data,
};
use utoipa::IntoResponses;

use super::{
    extract::{CommandRequest, viewer},
    reply::Format,
};
use crate::{
    games::{
        Answer, GameId, Games,
        error::{FORBIDDEN_POINT, GAME_NOT_FOUND, POINT_OUT_OF_RANGE, TOO_MANY_CHALLENGES},
        wire::{
            game::GameView,
            new_game::GameRequest,
            queries::{GameQuery, checked_ply},
        },
    },
    http::{
        ApiResult,
        cache::{self, Freshness},
        code,
        extract::Query,
        idempotency::IdempotencyKey,
        openapi::{Responses, problems},
    },
    players::error::{BLOCKED, GUESTS_DISABLED, INVALID_TOKEN, PLAYER_NOT_FOUND, SUSPENDED},
};

struct CreateProblems;

impl IntoResponses for CreateProblems {
    fn responses() -> Responses {
        problems(&[
            &[
                INVALID_TOKEN,
                GUESTS_DISABLED,
                SUSPENDED,
                BLOCKED,
                PLAYER_NOT_FOUND,
                TOO_MANY_CHALLENGES,
                POINT_OUT_OF_RANGE,
                FORBIDDEN_POINT,
                code::IDEMPOTENCY_KEY_REUSED,
            ],
            code::BODY,
            code::DATABASE,
        ])
    }
}

/// Start a game
///
/// If the AI opens, its move is in the answer. A caller with a token who names no seat as theirs
/// takes the first nameless one. With an open seat or a challenge, the game waits for up to a day.
#[utoipa::path(
    tag = "Games",
    params(IdempotencyKey),
    security((), ("token" = [])),
    request_body = Option<GameRequest>,
    responses(
        (status = 201, description = "The new game; drawn, with `Accept: text/plain`", body = GameView, headers(("Location" = String, description = "The game's path"))),
        CreateProblems,
    ),
)]
#[post("/games")]
pub async fn create_game(
    call: CommandRequest<GameRequest>,
    games: Data<Games>,
) -> ApiResult<Answer> {
    Ok(games.create(&call.request, &call.body.try_into()?).await?)
}

struct GetProblems;

impl IntoResponses for GetProblems {
    fn responses() -> Responses {
        problems(&[&[GAME_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Get a game
///
/// Every answered change is already saved, so this is also how to resume one.
#[utoipa::path(
    tag = "Games",
    security((), ("token" = [])),
    params(GameId, GameQuery, ("If-None-Match" = Option<String>, Header, nullable = false, description = "The `ETag` of an earlier answer")),
    responses(
        (status = 200, description = "The game; drawn, with `Accept: text/plain`", body = GameView, headers(("ETag" = String))),
        (status = 304, description = "The game has not changed"),
        GetProblems,
    ),
)]
#[get("/games/{id}", guard = "has_an_id")]
pub async fn get_game(
    request: HttpRequest,
    game_id: GameId,
    query: Query<GameQuery>,
    games: Data<Games>,
) -> ApiResult<HttpResponse> {
    let game = games.game(game_id).await?;
    let ply = checked_ply(&game, query.0.ply)?;
    let format = Format::wanted_by(&request);
    let reveals_rematch = game.has_private_rematch()
        && game.reveals_rematch_to(viewer(&request).await?.map(|viewer| viewer.player.id()));
    let tag =
        format!("{}.{ply}.{}.{}", game.fingerprint(), format as u8, u8::from(reveals_rematch));
    Ok(match cache::check(&request, tag) {
        Freshness::Current(mut response) => {
            response.insert_header((header::VARY, "Accept")).finish()
        }
        Freshness::Stale(response) => {
            let view = if reveals_rematch {
                Some(GameView::at_ply(&game, ply).with_rematch_of(&game))
            } else {
                query.0.ply.map(|_| GameView::at_ply(&game, ply))
            };
            format.render(response, &game, view)
        }
    })
}

/// These two paths are routes of their own.
pub fn has_an_id(context: &GuardContext<'_>) -> bool {
    !matches!(context.head().uri.path(), "/games/import" | "/games/export")
}
