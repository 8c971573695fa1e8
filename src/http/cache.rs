//! Lets a client keep what it has, for as long as it is current.

use actix_web::{
    HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder,
    http::{
        StatusCode,
        header::{self, ETag, EntityTag, HeaderValue, IfNoneMatch},
    },
};

pub enum Freshness {
    /// The client has it already, and this is the whole answer.
    Current(HttpResponseBuilder),
    /// The answer needs its body.
    Stale(HttpResponseBuilder),
}

/// Starts an answer whose content `tag` stands for.
pub fn check(request: &HttpRequest, tag: String) -> Freshness {
    let tag = EntityTag::new_strong(tag);
    let unchanged = match request.get_header() {
        Some(IfNoneMatch::Items(known)) => known.iter().any(|known| known.weak_eq(&tag)),
        Some(IfNoneMatch::Any) => true,
        None => false,
    };
    let mut response =
        HttpResponse::build(if unchanged { StatusCode::NOT_MODIFIED } else { StatusCode::OK });
    response
        .insert_header(ETag(tag))
        .insert_header((header::CACHE_CONTROL, HeaderValue::from_static("no-cache")));
    if unchanged { Freshness::Current(response) } else { Freshness::Stale(response) }
}
