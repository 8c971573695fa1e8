//! Games over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod events;
pub mod extract;
mod games;
mod imports;
mod lists;
mod play;
mod reply;
mod seating;

use utoipa_actix_web::service_config::ServiceConfig;

/// A request is matched against the routes in this order.
pub fn configure(config: &mut ServiceConfig<'_>) {
    config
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
        .service(lists::list_games)
        .service(lists::list_own_games)
        .service(events::follow_inbox)
        .service(imports::delete_game);
}
