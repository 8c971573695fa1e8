//! The board as SVG, PNG and text.

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header,
    mime::{self, Mime},
    web::Data,
};
use gomoku_records::Picture;
use serde::Deserialize;
use utoipa::IntoParams;

use super::{files::File, games::checked_ply};
use crate::{
    app::App,
    http::{
        cache::{self, Freshness},
        drawing::Drawing,
        extract::Params,
        openapi::problems,
        problem::ApiResult,
        wire::{
            game::GameView,
            parse::{digits, flag},
        },
    },
    model::GameId,
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PictureQuery {
    /// Shows the board as it stood after this many moves.
    #[serde(default, deserialize_with = "digits::<0, 676, _, _>")]
    #[param(maximum = 676)]
    ply: Option<usize>,
    /// Shows each move's number on its stone.
    #[serde(default, deserialize_with = "flag")]
    numbers: Option<bool>,
}

problems!(PictureProblems: READ; GameNotFound, InvalidRequest);

/// Draw the board as SVG
///
/// With coordinates, the last move, the winning line and forbidden points. It needs no font.
#[utoipa::path(
    tag = "Games",
    params(PictureQuery),
    responses((status = 200, description = "The picture", body = File, content_type = "image/svg+xml"), PictureProblems),
)]
#[get("/games/{id}/board.svg")]
pub async fn board_svg(shot: Shot) -> ApiResult<HttpResponse> {
    picture(shot, mime::IMAGE_SVG, |_, picture| picture.svg().into()).await
}

/// Draw the board as PNG
///
/// The same picture as the SVG, 528 to 1,328 pixels a side.
#[utoipa::path(
    tag = "Games",
    params(PictureQuery),
    responses((status = 200, description = "The picture", body = File, content_type = "image/png"), PictureProblems),
)]
#[get("/games/{id}/board.png")]
pub async fn board_png(shot: Shot) -> ApiResult<HttpResponse> {
    picture(shot, mime::IMAGE_PNG, |_, picture| picture.png()).await
}

/// Draw the board as text
///
/// The last move is in brackets and the winning stones are between asterisks. `+` is a star point,
/// and `!` a forbidden one.
#[utoipa::path(
    tag = "Games",
    params(PictureQuery),
    responses((status = 200, description = "The picture", body = String, content_type = "text/plain"), PictureProblems),
)]
#[get("/games/{id}/board.txt")]
pub async fn board_text(shot: Shot) -> ApiResult<HttpResponse> {
    picture(shot, mime::TEXT_PLAIN_UTF_8, |drawing, picture| drawing.around(&picture.text()).into())
        .await
}

type Shot = (HttpRequest, GameId, Params<PictureQuery>, Data<App>);

async fn picture(
    (request, game_id, Params(query), app): Shot,
    media_type: Mime,
    draw: fn(&Drawing<'_>, Picture<'_>) -> Vec<u8>,
) -> ApiResult<HttpResponse> {
    let (game, numbers) = (app.game(game_id).await?, query.numbers.unwrap_or_default());
    let ply = checked_ply(&game, query.ply)?;
    let tag = format!("{}.{}", game.version, env!("CARGO_PKG_VERSION"));
    let mut response = match cache::check(&request, tag) {
        Freshness::Current(mut response) => return Ok(response.finish()),
        Freshness::Stale(response) => response,
    };
    let bytes = app.picture(media_type == mime::IMAGE_PNG, move || {
        let view = GameView::at_ply(&game, ply);
        let (drawing, title) = (Drawing(&view), Drawing(&view).title());
        draw(&drawing, drawing.picture().numbers(numbers).title(&title))
    });
    Ok(response
        .content_type(media_type)
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .insert_header((header::CONTENT_SECURITY_POLICY, "default-src 'none'"))
        .body(bytes.await?))
}
