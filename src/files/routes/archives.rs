//! Files of many games, in and out.

use actix_web::{
    HttpResponse, get,
    http::header::{self, ContentDisposition},
    post,
    web::Data,
};
use futures_util::TryStreamExt;
use utoipa::IntoResponses;

use super::records::SGF;
use crate::{
    files::{
        Files,
        error::{INVALID_RECORD, TOO_MANY_GAMES},
        wire::{ArchiveQuery, ArchiveView, File},
    },
    games::{GameFilter, wire::queries::FilterQuery},
    http::{
        ApiError, ApiResult, code,
        extract::Query,
        openapi::{Responses, problems},
        upload::Upload,
    },
    players::{
        Caller, PlayerId, Session,
        error::{INVALID_TOKEN, SIGNED_IN, SUSPENDED},
    },
    shares::ClientId,
};

struct ArchiveProblems;

impl IntoResponses for ArchiveProblems {
    fn responses() -> Responses {
        problems(&[
            SIGNED_IN,
            &[
                SUSPENDED,
                code::REQUEST_TIMEOUT,
                code::TOO_LARGE,
                code::UNSUPPORTED_ENCODING,
                code::INVALID_REQUEST,
                INVALID_RECORD,
                TOO_MANY_GAMES,
            ],
            code::DATABASE,
        ])
    }
}

/// Import an archive
///
/// The body is one file of up to 2,000 games and 8 MB. They are listed by `GET /me/games`, and nobody
/// can play them on: one with no result is `aborted`. A game that you have archived before is not
/// added again, so the request is safe to repeat.
#[utoipa::path(
    tag = "Files",
    params(ArchiveQuery),
    security(("token" = [])),
    request_body(content(
        (String = "text/plain", example = "(;GM[4]SZ[15]DT[2025-03-01]RE[B+R];B[hh];W[hg])(;GM[4]SZ[15]DT[2025-03-08]RE[0];B[hh];W[ig])"),
        (File = "application/octet-stream"),
    )),
    responses((status = 201, description = "The file's games, and those that could not be read", body = ArchiveView), ArchiveProblems),
)]
#[post("/imports")]
pub async fn import_archive(
    client: ClientId,
    session: Session,
    Query(query): Query<ArchiveQuery>,
    upload: Upload,
    files: Data<Files>,
) -> ApiResult<HttpResponse> {
    // The file is freed once it has been read, and its lease then stands for its games.
    let Upload { bytes, lease: _lease } = upload;
    let public = query.public.unwrap_or_default();
    let archived =
        files.archive(client, &session.player, bytes, query.read_options(), public).await?;
    let json = files.draw(client, false, move || serde_json::to_vec(&ArchiveView::of(&archived)));
    let json = json.await?.expect("a summary has no fallible field");
    Ok(HttpResponse::Created().insert_header(header::ContentType::json()).body(json))
}

struct ExportProblems;

impl IntoResponses for ExportProblems {
    fn responses() -> Responses {
        problems(&[&[INVALID_TOKEN, code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Export many games
///
/// Every finished game that `GET /games` lists with the same filters, as one SGF file, newest first.
/// It is empty if there is none.
#[utoipa::path(
    tag = "Files",
    params(FilterQuery),
    security((), ("token" = [])),
    responses((status = 200, description = "The file", content((File = "application/x-go-sgf"), (String = "text/plain"))), ExportProblems),
)]
#[get("/games/export")]
pub async fn export_games(
    client: ClientId,
    caller: Caller,
    Query(query): Query<FilterQuery>,
    files: Data<Files>,
) -> ApiResult<HttpResponse> {
    let filter = query.filter(&files.players).await?;
    Ok(respond(&files, client, caller.id(), filter))
}

struct OwnExportProblems;

impl IntoResponses for OwnExportProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, &[code::INVALID_REQUEST], code::DATABASE])
    }
}

/// Export your games
///
/// The same for `GET /me/games`, so with your imports and all of your archive.
#[utoipa::path(
    tag = "Files",
    params(FilterQuery),
    security(("token" = [])),
    responses((status = 200, description = "The file", content((File = "application/x-go-sgf"), (String = "text/plain"))), OwnExportProblems),
)]
#[get("/me/games/export")]
pub async fn export_own_games(
    client: ClientId,
    session: Session,
    Query(query): Query<FilterQuery>,
    files: Data<Files>,
) -> ApiResult<HttpResponse> {
    let own = session.player.id();
    let filter = query.own_filter(&files.players, own).await?;
    Ok(respond(&files, client, Some(own), filter))
}

fn respond(
    files: &Files,
    client: ClientId,
    viewer: Option<PlayerId>,
    filter: GameFilter,
) -> HttpResponse {
    HttpResponse::Ok()
        .content_type(format!("{SGF}; charset=utf-8"))
        .insert_header(ContentDisposition::attachment("gomoku-games.sgf"))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .streaming(files.export_all(client, viewer, filter).map_err(ApiError::from))
}
