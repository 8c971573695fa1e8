//! Answers with a tournament, in the form that the client prefers.

use actix_web::{
    HttpRequest, HttpResponse, HttpResponseBuilder,
    http::header::{self, ContentType},
};

use crate::{
    digest::Digest,
    games::TournamentId,
    http::{ApiResult, accept::Media, client, csv, extract::shared, holding::Holding},
    shares::Lease,
    tournaments::{
        Result, Tournament, Tournaments,
        wire::{
            json,
            tables::{CSV_HEADER, CrossTable, csv_rows},
        },
    },
};

/// Runs a command once there is room for its answer.
pub async fn answer(
    request: &HttpRequest,
    id: TournamentId,
    command: impl Future<Output = Result<Tournament>>,
) -> ApiResult<HttpResponse> {
    let room =
        shared::<Tournaments>(request).make_room(client::address(request).into(), id).await?;
    Ok(holding(room, render(request, HttpResponse::Ok(), command.await?).await?))
}

/// Keeps the room until the answer has been sent.
pub fn holding(room: Lease, response: HttpResponse) -> HttpResponse {
    response.map_body(|_, body| Holding::new(body, room)).map_into_boxed_body()
}

pub async fn render(
    request: &HttpRequest,
    mut response: HttpResponseBuilder,
    tournament: Tournament,
) -> Result<HttpResponse> {
    let answers = &shared::<Tournaments>(request).answers;
    let client = client::address(request).into();
    response.insert_header((header::VARY, "Accept"));
    Ok(match media(request) {
        Media::Json => {
            let json = answers.render(client, tournament, json).await?;
            response.insert_header(ContentType::json()).body(json)
        }
        Media::Csv => {
            let rows = answers.render(client, tournament, csv_rows).await?;
            csv::respond(response, CSV_HEADER, rows)
        }
        Media::Text => {
            let draw = |tournament: &Tournament| CrossTable(tournament).to_string();
            let table = answers.render(client, tournament, draw).await?;
            response
                .insert_header(ContentType::plaintext())
                .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
                .body(table)
        }
    })
}

/// A new name changes the answer, and not the version.
pub fn entity_tag(request: &HttpRequest, tournament: &Tournament) -> String {
    let organiser = tournament.header.organiser.iter().map(|organiser| &organiser.name);
    let names = organiser.chain(tournament.entrants.iter().map(|entrant| &entrant.name));
    let names = Digest::of(names.map(|name| name.as_str().as_bytes()));
    format!("{}.{}.{}", tournament.header.version, names.short(), media(request) as u8)
}

fn media(request: &HttpRequest) -> Media {
    Media::wanted_by(request, &[Media::Text, Media::Csv])
}
