//! The site, whose files are embedded from `web/`.

use actix_web::{HttpRequest, HttpResponse, http::header, routes};
use include_dir::{Dir, include_dir};

use super::unknown::not_found;
use crate::{
    digest::Digest,
    http::{
        ApiResult,
        cache::{self, Freshness},
    },
};

/// Only the page's own files and the API, and no way to turn a string into markup or code.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web");

#[routes]
#[get("/")]
#[get("/web/{file:.+}")]
pub async fn page(request: HttpRequest) -> ApiResult<HttpResponse> {
    let wanted = request.match_info().get("file").unwrap_or("index.html");
    let file = FILES.get_file(wanted).ok_or_else(|| not_found(&request))?.contents();
    let media_type = match wanted.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => return Err(not_found(&request)),
    };
    Ok(match cache::check(&request, Digest::of([file]).as_str().to_owned()) {
        Freshness::Current(mut response) => response.finish(),
        Freshness::Stale(mut response) => response
            .content_type(media_type)
            .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
            .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
            .body(file),
    })
}
