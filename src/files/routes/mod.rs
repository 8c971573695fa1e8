//! Files and pictures over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod pictures;
mod records;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(records::import_game)
        .service(records::export_game)
        .service(pictures::board_svg)
        .service(pictures::board_png)
        .service(pictures::board_text);
}
