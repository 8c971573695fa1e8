//! Answers with a game, as JSON or as a drawing.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder, Responder,
    body::BoxBody,
    http::{
        StatusCode,
        header::{self, ContentType, HeaderValue},
    },
};

use crate::{
    games::{
        Answer, Effect, Snapshot, View,
        wire::{self, game::GameView, text::GameText},
    },
    http::{accept::Media, location::location},
};

const JSON: HeaderValue = HeaderValue::from_static("application/json");

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    Text,
}

impl Format {
    pub fn wanted_by(request: &HttpRequest) -> Self {
        if Media::wanted_by(request, &[Media::Text]) == Media::Text {
            Self::Text
        } else {
            Self::Json
        }
    }

    /// Answers with `view`, or with the game as it stands.
    pub fn render(
        self,
        mut response: HttpResponseBuilder,
        game: &Snapshot,
        view: Option<GameView<'_>>,
    ) -> HttpResponse {
        response.insert_header((header::VARY, HeaderValue::from_static("Accept")));
        match (self, view) {
            (Self::Json, view) => {
                response.insert_header((header::CONTENT_TYPE, JSON)).body(match view {
                    Some(view) => wire::render(game, view, View::Full),
                    None => wire::json(game, View::Full, None),
                })
            }
            (Self::Text, view) => response
                .insert_header(ContentType::plaintext())
                .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
                .body(GameText(&view.unwrap_or_else(|| GameView::of(game))).to_string()),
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
                .insert_header(location(request, format_args!("/games/{}", self.game.id))),
            Effect::Offered => response.status(StatusCode::ACCEPTED),
            Effect::ReplyPending => response
                .status(StatusCode::ACCEPTED)
                .insert_header(("preference-applied", "respond-async")),
            Effect::Done | Effect::DrawDeclined => &mut response,
        };
        let adds_to_the_game = self.ai_moved
            || self.effect == Effect::DrawDeclined
            || !self.warnings.is_empty()
            || self.game.has_private_rematch();
        let view = adds_to_the_game.then(|| GameView::of_answer(&self));
        Format::wanted_by(request).render(response, &self.game, view)
    }
}
