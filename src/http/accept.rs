//! Which form of an answer a client wants.

use actix_web::{
    HttpRequest,
    http::header::{self, Accept, Header, Quality},
    mime,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Media {
    Json,
    Text,
    Csv,
}

impl Media {
    /// One of `offered` only for a client that prefers it to JSON. Many list text as a second choice.
    pub fn wanted_by(request: &HttpRequest, offered: &[Self]) -> Self {
        // What most clients send needs no parsing.
        if request.headers().get(header::ACCEPT).is_none_or(|accept| accept == "*/*") {
            return Self::Json;
        }
        let Ok(mut accept) = Accept::parse(request) else { return Self::Json };
        accept.retain(|wanted| wanted.quality > Quality::ZERO);
        let offer = |media| offered.contains(&media).then_some(media);
        let ranked = accept.ranked();
        let known = ranked.iter().find_map(|wanted| match (wanted.type_(), wanted.subtype()) {
            (mime::TEXT, mime::PLAIN) => offer(Self::Text),
            (mime::TEXT, mime::CSV) => offer(Self::Csv),
            (mime::TEXT, mime::STAR) => offered.first().copied(),
            (mime::APPLICATION | mime::STAR, mime::JSON | mime::STAR) => Some(Self::Json),
            _ => None,
        });
        known.unwrap_or(Self::Json)
    }
}
