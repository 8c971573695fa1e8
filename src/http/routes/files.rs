//! Importing and exporting game files.

use std::num::NonZeroUsize;

use actix_web::{
    HttpRequest, HttpResponse, get,
    http::header::{self, ContentDisposition},
    post,
    web::Data,
};
use gomoku_engine::Level;
use gomoku_records::{self as records, ReadOptions};
use gomoku_rules::Size;
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};

use crate::{
    app::{App, Error, Import},
    http::{
        extract::{Params, command},
        openapi::problems,
        problem::{ApiError, ApiResult},
        upload::Upload,
        wire::{
            game::GameView,
            parse::{digits, flag, word},
            words::{Color, Rule},
        },
    },
    model::{Answer, Digest, GameId},
};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ImportQuery {
    /// Overrides the file's rule. If neither gives one, it is freestyle.
    #[serde(default, deserialize_with = "word")]
    rule: Option<Rule>,
    /// Overrides the file's size. If neither gives one, it is 15.
    #[serde(default, deserialize_with = "digits::<5, 26, _, _>")]
    #[param(minimum = 5, maximum = 26)]
    size: Option<u8>,
    /// Who opens a list of moves, or is to move in a file of stones alone.
    #[serde(default, deserialize_with = "word")]
    first: Option<Color>,
    /// Which game to read from a file of several, counted from 1.
    #[serde(default, deserialize_with = "digits::<1, 10_000_000, _, _>")]
    #[param(minimum = 1, maximum = 10_000_000)]
    game: Option<usize>,
    /// The side that the AI takes, to play an unfinished game on.
    #[serde(default, deserialize_with = "word")]
    ai: Option<Color>,
    /// With `ai`: its level, 3 if left out.
    #[serde(default, deserialize_with = "digits::<1, 8, _, _>")]
    #[param(minimum = 1, maximum = 8)]
    ai_level: Option<u8>,
    /// Lists the game. Otherwise only its id finds it.
    #[serde(default, deserialize_with = "flag")]
    public: Option<bool>,
}

problems!(ImportProblems: READ; InvalidToken, GuestsDisabled, RequestTimeout, TooLarge, InvalidRequest, InvalidRecord, SeveralGames, IdempotencyKeyReused);

/// Import a game
///
/// The body is the file itself, of up to 8 MB: SGF, psq, PlayOK text, a list of moves or a grid. Its
/// format and encoding are detected. The game enters no record, and its names are only labels.
/// `warnings` says what was left out, such as an illegal last move.
#[utoipa::path(
    tag = "Games",
    params(ImportQuery),
    request_body(content(
        (String = "text/plain", example = "(;GM[4]FF[4]SZ[15]PB[Ana]PW[Ben];B[hh];W[hg];B[ih])"),
        (File = "application/octet-stream"),
    )),
    responses(
        (status = 201, description = "The new game", body = GameView, headers(("Location" = String, description = "The game's path"))),
        ImportProblems,
    ),
)]
#[post("/games/import")]
pub async fn import_game(
    request: HttpRequest,
    Params(query): Params<ImportQuery>,
    upload: Upload,
    app: Data<App>,
) -> ApiResult<Answer> {
    if query.ai.is_none() && query.ai_level.is_some() {
        return Err(ApiError::invalid("ai_level needs a side; add ai=black or ai=white"));
    }
    let mut options = ReadOptions::default();
    options.rule = query.rule.map(Into::into);
    options.size = query.size.map(Size::new).transpose().map_err(ApiError::invalid)?;
    options.first = query.first.map(Into::into);
    options.game = query.game.and_then(NonZeroUsize::new);
    let level = query.ai_level.and_then(Level::new).unwrap_or_default();
    let import = Import {
        file: upload.bytes.clone(),
        options,
        ai: query.ai.map(|color| (color.into(), level)),
        public: query.public.unwrap_or_default(),
    };
    let content = || Digest::of([request.query_string().as_bytes(), &upload.bytes]);
    Ok(app.import(&command(&request, content).await?, &import).await?)
}

/// The bytes of a file.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes bodies")]
pub struct File(Vec<u8>);

#[derive(Clone, Copy, Default, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum FileFormat {
    #[default]
    Sgf,
    Psq,
    Moves,
    Grid,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    /// SGF if left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    format: Option<FileFormat>,
}

problems!(ExportProblems: READ; GameNotFound, InvalidRequest, NotExportable);

/// Export a game
///
/// A file in UTF-8. SGF holds the whole game. `psq` leaves out a win that the board does not show,
/// `moves` is the moves alone, and `grid` the stones alone. A format that would read back with other
/// stones or another turn is refused.
#[utoipa::path(
    tag = "Games",
    params(ExportQuery),
    responses(
        (status = 200, description = "The file", content((String = "application/x-go-sgf"), (String = "text/plain"))),
        ExportProblems,
    ),
)]
#[get("/games/{id}/export")]
pub async fn export_game(
    game_id: GameId,
    Params(query): Params<ExportQuery>,
    app: Data<App>,
) -> ApiResult<HttpResponse> {
    let (format, media_type, extension) = match query.format.unwrap_or_default() {
        FileFormat::Sgf => (records::Format::Sgf, "application/x-go-sgf", "sgf"),
        FileFormat::Psq => (records::Format::Psq, "text/plain", "psq"),
        FileFormat::Moves => (records::Format::Moves, "text/plain", "txt"),
        FileFormat::Grid => (records::Format::Grid, "text/plain", "grid"),
    };
    let file = app.game(game_id).await?.record().write(format).map_err(Error::from)?;
    // The whole id is the key to the game's seats, and a file's name gets passed around.
    let name = format!("gomoku-{:.8}.{extension}", game_id.to_string());
    Ok(HttpResponse::Ok()
        .content_type(format!("{media_type}; charset=utf-8"))
        .insert_header(ContentDisposition::attachment(name))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        .body(file))
}
