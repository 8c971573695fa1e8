//! Accounts over HTTP.

// The handlers' doc comments are written for Swagger UI, not for rustdoc.
#![allow(clippy::doc_markdown)]

mod account;
mod admin;
mod blocks;
mod tokens;

use actix_web::{HttpResponse, HttpResponseBuilder, http::header};
use serde::Serialize;
use utoipa::IntoResponses;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::{
    http::{
        code,
        openapi::{Responses, problems},
    },
    players::error::SIGNED_IN,
};

pub fn configure(config: &mut ServiceConfig<'_>) {
    config
        .service(account::register)
        .service(account::me)
        .service(account::update_me)
        .service(account::has_password)
        .service(account::delete_me)
        .service(account::export_me)
        .service(tokens::sign_in)
        .service(tokens::add_token)
        .service(tokens::list_tokens)
        .service(tokens::revoke_token)
        .service(tokens::replace_token)
        .service(blocks::list_blocks)
        .service(blocks::block)
        .service(blocks::unblock)
        .service(admin::admin_issue_token)
        .service(admin::admin_update_player)
        .service(admin::admin_delete_player)
        .service(admin::admin_end_game);
}

/// Those of a route that takes nothing but a token.
struct OwnProblems;

impl IntoResponses for OwnProblems {
    fn responses() -> Responses {
        problems(&[SIGNED_IN, code::DATABASE])
    }
}

/// An answer that holds a token, which no cache may keep.
fn secret(mut response: HttpResponseBuilder, body: impl Serialize) -> HttpResponse {
    response.insert_header((header::CACHE_CONTROL, "no-store")).json(body)
}
