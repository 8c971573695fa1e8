//! Answers with a game, as JSON or as a drawing.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder, Responder,
    body::BoxBody,
    http::{
        StatusCode,
        header::{self, Accept, ContentType, Header, HeaderValue, Quality},
    },
    mime,
};

use crate::games::{
    Answer, Effect,
    wire::{game::GameView, text::GameText},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

impl Format {
    /// Text only for a client that prefers it. Many list it as a second choice.
    pub fn wanted_by(request: &HttpRequest) -> Self {
        let Ok(mut accept) = Accept::parse(request) else { return Self::Json };
        accept.retain(|wanted| wanted.quality > Quality::ZERO);
        let ranked = accept.ranked();
        let known = ranked.iter().find_map(|wanted| match (wanted.type_(), wanted.subtype()) {
            (mime::TEXT, mime::PLAIN | mime::STAR) => Some(Self::Text),
            (mime::APPLICATION | mime::STAR, mime::JSON | mime::STAR) => Some(Self::Json),
            _ => None,
        });
        known.unwrap_or(Self::Json)
    }

    pub fn render(self, mut response: HttpResponseBuilder, game: &GameView<'_>) -> HttpResponse {
        response.insert_header((header::VARY, HeaderValue::from_static("Accept")));
        match self {
            Self::Json => response.json(game),
            Self::Text => response
                .insert_header(ContentType::plaintext())
                .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
                .body(GameText(game).to_string()),
        }
    }
}

impl Responder for Answer {
    type Body = BoxBody;

    fn respond_to(self, request: &HttpRequest) -> HttpResponse {
        let mut response = HttpResponse::Ok();
        match self.effect {
            Effect::Created => response
                .status(StatusCode::CREATED)
                .insert_header((header::LOCATION, format!("/games/{}", self.game.id))),
            Effect::Offered => response.status(StatusCode::ACCEPTED),
            Effect::Done | Effect::DrawDeclined => &mut response,
        };
        Format::wanted_by(request).render(response, &GameView::of_answer(&self))
    }
}
