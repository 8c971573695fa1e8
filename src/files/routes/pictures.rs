//! The board as SVG, PNG and text.

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header,
    mime::{self, Mime},
    web::Data,
};
use gomoku_records::Picture;
use utoipa::IntoResponses;

use crate::{
    files::{
        Files,
        wire::{File, PictureQuery},
    },
    games::{
        GameId,
        error::GAME_NOT_FOUND,
        wire::{game::GameView, queries::checked_ply, text::GameText},
    },
    http::{
        ApiResult,
        cache::{self, Freshness},
        code,
        extract::Query,
        openapi::{Responses, problems},
    },
    shares::ClientId,
};

struct PictureProblems;

impl IntoResponses for PictureProblems {
    fn responses() -> Responses {
        problems(&[&[GAME_NOT_FOUND, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Draw the board as SVG
///
/// With coordinates, the last move, the winning line and forbidden points. It needs no font.
#[utoipa::path(
    tag = "Games",
    params(GameId, PictureQuery),
    responses((status = 200, description = "The picture", content((File = "image/svg+xml"), (File = "application/octet-stream"))), PictureProblems),
)]
#[get("/games/{id}/board.svg")]
pub async fn board_svg(request: PictureRequest) -> ApiResult<HttpResponse> {
    picture(request, mime::IMAGE_SVG, |_, picture| picture.svg().into()).await
}

/// Draw the board as PNG
///
/// The same picture as the SVG, 528 to 1,328 pixels a side.
#[utoipa::path(
    tag = "Games",
    params(GameId, PictureQuery),
    responses((status = 200, description = "The picture", content((File = "image/png"), (File = "application/octet-stream"))), PictureProblems),
)]
#[get("/games/{id}/board.png")]
pub async fn board_png(request: PictureRequest) -> ApiResult<HttpResponse> {
    picture(request, mime::IMAGE_PNG, |_, picture| picture.png()).await
}

/// Draw the board as text
///
/// The last move is in brackets and the winning stones are between asterisks. `+` is a star point,
/// and `!` a forbidden one. In an opening, `:` is the next stone's zone and `?` a proposed point.
#[utoipa::path(
    tag = "Games",
    params(GameId, PictureQuery),
    responses((status = 200, description = "The picture", body = String, content_type = "text/plain"), PictureProblems),
)]
#[get("/games/{id}/board.txt")]
pub async fn board_text(request: PictureRequest) -> ApiResult<HttpResponse> {
    picture(request, mime::TEXT_PLAIN_UTF_8, |text, picture| text.around(&picture.text()).into())
        .await
}

type PictureRequest = (HttpRequest, ClientId, GameId, Query<PictureQuery>, Data<Files>);

async fn picture(
    (request, client, game_id, Query(query), files): PictureRequest,
    media_type: Mime,
    draw: fn(&GameText<'_>, Picture<'_>) -> Vec<u8>,
) -> ApiResult<HttpResponse> {
    let game = files.games.game(game_id).await?;
    let numbers = query.numbers.unwrap_or_default();
    let ply = checked_ply(&game, query.ply)?;
    let tag = game.fingerprint().to_owned();
    let mut response = match cache::check(&request, tag) {
        Freshness::Current(mut response) => return Ok(response.finish()),
        Freshness::Stale(response) => response,
    };
    let bytes = files.draw(client, media_type == mime::IMAGE_PNG, move || {
        let view = GameView::at_ply(&game, ply);
        let text = GameText(&view);
        let title = text.title();
        draw(&text, text.picture().numbers(numbers).title(&title))
    });
    Ok(response
        .content_type(media_type)
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .insert_header((header::CONTENT_SECURITY_POLICY, "default-src 'none'"))
        .body(bytes.await?))
}
