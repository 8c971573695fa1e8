//! The handlers, a file for each resource. Their doc comments are the API's reference.

// Those comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod accounts;
mod analysis;
mod docs;
mod events;
mod files;
mod games;
mod page;
mod pictures;
mod play;
mod players;
mod rules;
mod seating;
mod service;

use actix_web::web;
use utoipa_actix_web::service_config::ServiceConfig;

/// The routes of the OpenAPI document. A request is matched against them in this order.
pub fn api(config: &mut ServiceConfig<'_>) {
    config
        .service(service::health)
        .service(games::create_game)
        .service(games::get_game)
        .service(play::play_move)
        .service(play::undo)
        .service(play::resign)
        .service(play::draw)
        .service(play::decline_offer)
        .service(play::choose)
        .service(seating::join)
        .service(seating::abort)
        .service(seating::rematch)
        .service(events::follow_game)
        .service(games::list_games)
        .service(files::import_game)
        .service(files::export_game)
        .service(pictures::board_svg)
        .service(pictures::board_png)
        .service(pictures::board_text)
        .service(analysis::analyse)
        .service(analysis::hint)
        .service(analysis::review)
        .service(players::get_player)
        .service(players::list_players)
        .service(players::head_to_head)
        .service(players::list_ratings)
        .service(accounts::register)
        .service(accounts::me)
        .service(accounts::replace_token)
        .service(rules::get_rules)
        .service(service::ready)
        .service(service::metrics)
        .service(docs::openapi);
}

/// What is served besides the API.
pub fn pages(config: &mut web::ServiceConfig) {
    config
        .service(page::page)
        .service(docs::to_swagger_ui)
        .service(docs::swagger_ui)
        .default_service(web::to(docs::unknown));
}

/// Whether it is one of the routes that monitors poll, which are not rate-limited.
pub fn is_probe(path: &str) -> bool {
    matches!(path, "/health" | "/ready" | "/metrics")
}
