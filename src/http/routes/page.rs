//! The board page, whose files are embedded from `web/`.

use std::sync::LazyLock;

use actix_web::{HttpRequest, HttpResponse, http::header, routes};

use super::docs::not_found;
use crate::{
    http::{
        cache::{self, Freshness},
        problem::ApiResult,
    },
    model::Digest,
};

/// Only the page's own files and the API, and no way to turn a string into markup or code.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

macro_rules! embed {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../web/", $path)))),*]
    };
}

/// Each file's path under `web/`, and its text.
const FILES: &[(&str, &str)] = embed![
    "api.js",
    "dialogs/account.js",
    "dialogs/dialog.js",
    "dialogs/files.js",
    "dialogs/new-game.js",
    "dialogs/players.js",
    "dialogs/rules.js",
    "dialogs/tables.js",
    "dom.js",
    "game/board.js",
    "game/commands.js",
    "game/controls.js",
    "game/geometry.js",
    "game/history.js",
    "game/input.js",
    "game/live.js",
    "game/review.js",
    "game/seats.js",
    "game/state.js",
    "game/view.js",
    "icon.svg",
    "index.html",
    "main.js",
    "notice.js",
    "storage.js",
    "styles/base.css",
    "styles/board.css",
    "styles/game.css",
    "words.js",
];

#[routes]
#[get("/")]
#[get("/web/{file:.+}")]
pub async fn page(request: HttpRequest) -> ApiResult<HttpResponse> {
    static EDITION: LazyLock<Digest> =
        LazyLock::new(|| Digest::of(FILES.iter().map(|(_, text)| text.as_bytes())));

    let wanted = request.match_info().get("file").unwrap_or("index.html");
    let (_, text) =
        FILES.iter().find(|(path, _)| *path == wanted).ok_or_else(|| not_found(&request))?;
    let media_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(match cache::check(&request, EDITION.as_str().to_owned()) {
        Freshness::Current(mut response) => response.finish(),
        Freshness::Stale(mut response) => response
            .content_type(media_type)
            .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
            .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .body(*text),
    })
}
