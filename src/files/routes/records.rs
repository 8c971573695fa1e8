//! Importing and exporting game files.

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header::{self, ContentDisposition},
    post,
    web::Data,
};
use gomoku_records as records;
use utoipa::IntoResponses;

use crate::{
    digest::Digest,
    files::{
        Files,
        error::{INVALID_RECORD, NOT_EXPORTABLE, SEVERAL_GAMES},
        wire::{ExportQuery, File, FileFormat, ImportQuery},
    },
    games::{
        Answer, GameId, error::GAME_NOT_FOUND, routes::extract::command_request,
        wire::game::GameView,
    },
    http::{
        ApiResult, code,
        extract::Query,
        idempotency::IdempotencyKey,
        openapi::{Responses, problems},
        upload::Upload,
    },
    players::error::{GUESTS_DISABLED, INVALID_TOKEN},
};

pub const SGF: &str = "application/x-go-sgf";

struct ImportProblems;

impl IntoResponses for ImportProblems {
    fn responses() -> Responses {
        problems(&[
            &[
                INVALID_TOKEN,
                GUESTS_DISABLED,
                code::REQUEST_TIMEOUT,
                code::TOO_LARGE,
                code::UNSUPPORTED_ENCODING,
                code::INVALID_REQUEST,
                INVALID_RECORD,
                SEVERAL_GAMES,
                code::IDEMPOTENCY_KEY_REUSED,
            ],
            code::DATABASE,
        ])
    }
}

/// Import a game
///
/// The body is the file itself, of up to 8 MB: SGF, psq, PlayOK text, RenLib, .pos, Yixin's .sav, CCGC,
/// a list of moves, a gomocalc or Renju Portal link, or a grid. Its format and encoding are detected. The game enters no record, and its names are only labels.
/// `warnings` says what was left out, such as an illegal last move.
#[utoipa::path(
    tag = "Games",
    params(ImportQuery, IdempotencyKey),
    security((), ("token" = [])),
    request_body(content(
        (String = "text/plain", example = "(;GM[4]FF[4]SZ[15]PB[Ana]PW[Ben];B[hh];W[hg];B[ih])"),
        (File = "application/octet-stream"),
    )),
    responses(
        (status = 201, description = "The new game; drawn, with `Accept: text/plain`", body = GameView, headers(("Location" = String, description = "The game's path"))),
        ImportProblems,
    ),
)]
#[post("/games/import")]
pub async fn import_game(
    request: HttpRequest,
    Query(query): Query<ImportQuery>,
    upload: Upload,
    files: Data<Files>,
) -> ApiResult<Answer> {
    let options = query.options()?;
    let content = || Digest::of([request.query_string().as_bytes(), &upload.bytes]);
    let request = command_request(&request, &content).await?;
    Ok(files.import(&request, &upload.bytes, options).await?)
}

struct ExportProblems;

impl IntoResponses for ExportProblems {
    fn responses() -> Responses {
        problems(&[&[GAME_NOT_FOUND, code::INVALID_REQUEST, NOT_EXPORTABLE], code::DATABASE])
    }
}

/// Export a game
///
/// A file in UTF-8. SGF holds the whole game. `psq` leaves out a win that the board does not show,
/// `moves` is the moves alone, and `grid` the stones alone. A format that would read back with other
/// stones or another turn is refused.
#[utoipa::path(
    tag = "Games",
    params(GameId, ExportQuery),
    responses(
        (status = 200, description = "The file", content((File = "application/x-go-sgf"), (String = "text/plain"))),
        ExportProblems,
    ),
)]
#[get("/games/{id}/export")]
pub async fn export_game(
    game_id: GameId,
    Query(query): Query<ExportQuery>,
    files: Data<Files>,
) -> ApiResult<HttpResponse> {
    let (format, media_type, extension) = match query.format.unwrap_or_default() {
        FileFormat::Sgf => (records::Format::Sgf, SGF, "sgf"),
        FileFormat::Psq => (records::Format::Psq, "text/plain", "psq"),
        FileFormat::Moves => (records::Format::Moves, "text/plain", "txt"),
        FileFormat::Grid => (records::Format::Grid, "text/plain", "grid"),
    };
    let file = files.export(game_id, format).await?;
    // The whole id is the key to the game's seats, and a file's name gets passed around.
    let name = format!("gomoku-{:.8}.{extension}", game_id.to_string());
    Ok(HttpResponse::Ok()
        .content_type(format!("{media_type}; charset=utf-8"))
        .insert_header(ContentDisposition::attachment(name))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(file))
}
