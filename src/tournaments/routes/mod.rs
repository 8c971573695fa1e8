//! Tournaments over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod commands;
mod extract;
mod read;
mod reply;

use utoipa_actix_web::service_config::ServiceConfig;

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(commands::create_tournament)
        .service(read::list_tournaments)
        .service(read::get_tournament)
        .service(read::follow_tournament)
        .service(commands::join_tournament)
        .service(commands::withdraw_from_tournament)
        .service(commands::start_round)
        .service(commands::enter_result)
        .service(commands::finish_tournament);
}
