//! Files and pictures over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod archives;
mod pictures;
mod records;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(records::import_game)
        .service(records::export_game)
        .service(archives::import_archive)
        .service(archives::export_games)
        .service(archives::export_own_games)
        .service(pictures::board_svg)
        .service(pictures::board_png)
        .service(pictures::board_text);
}
