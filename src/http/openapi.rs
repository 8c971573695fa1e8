//! The OpenAPI document, which is generated from the routes.

use std::collections::BTreeMap;

use actix_web::dev::ResourceDef;
use bytes::Bytes;
use serde_json::{Value, json};
use utoipa::{
    OpenApi,
    openapi::{RefOr, Response, ResponseBuilder},
};
use utoipa_actix_web::AppExt;

use super::{
    code::Code,
    problem::{ApiError, MEDIA_TYPE, Problem},
    routes,
};

#[derive(OpenApi)]
#[openapi(
    info(title = "gomoku", description = include_str!("openapi.md")),
    tags(
        (name = "Games", description = "Start a game and play it"),
        (name = "Analysis", description = "Hints, proofs and reviews"),
        (name = "Players", description = "Records, ratings and accounts"),
        (name = "Service", description = "Rules, limits and health"),
    ),
    components(schemas(Problem)),
)]
struct Outline;

pub struct Spec {
    pub json: Bytes,
    /// Each path, and its methods as an `Allow` header.
    routes: Vec<(ResourceDef, String)>,
}

impl Spec {
    pub fn new() -> Self {
        let app = actix_web::App::new().into_utoipa_app().openapi(Outline::openapi());
        let mut document = json!(app.configure(routes::api).split_for_parts().1);
        document["components"]["securitySchemes"] = json!({"token": {
            "type": "http",
            "scheme": "bearer",
            "description": "A registered player's token, from `POST /players`. Guests need none.",
        }});
        let (schemas, mut routes) = (document["components"]["schemas"].clone(), Vec::new());
        for (path, operations) in entries(&mut document["paths"]) {
            let mut methods = Vec::new();
            for (method, operation) in entries(operations) {
                add_shared_parts(path, method, operation);
                if let Some(body) = operation.pointer_mut("/requestBody/content/application~1json")
                {
                    show_example(body, &schemas);
                }
                methods.push(if method == "get" {
                    "GET, HEAD".into()
                } else {
                    method.to_uppercase()
                });
            }
            routes.push((ResourceDef::new(path), methods.join(", ")));
        }
        Self { json: format!("{document:#}\n").into(), routes }
    }

    pub fn methods_of(&self, path: &str) -> Option<&str> {
        // `/games/import` is not the game whose id is "import".
        let matching = self.routes.iter().filter(|(route, _)| route.is_match(path));
        matching
            .min_by_key(|(route, _)| route.pattern().map(|pattern| pattern.contains('{')))
            .map(|(_, methods)| methods.as_str())
    }
}

fn entries(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

/// An optional body may be left out, but may not be `null` as the generated schema has it.
fn show_example(body: &mut Value, schemas: &Value) {
    if let Some(object) = body.pointer("/schema/oneOf/0").cloned() {
        body["schema"] = object;
    }
    let name = body["schema"]["$ref"].as_str().and_then(|path| path.rsplit('/').next());
    body["example"] = schemas[name.unwrap_or_default()]["example"].clone();
}

/// Describes what holds for every route under `/games`, so that no handler has to repeat it.
fn add_shared_parts(path: &str, method: &str, operation: &mut Value) {
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    if path.starts_with("/games/{id}") {
        parameters.insert(
            0,
            json!({
                "name": "id", "in": "path", "required": true, "schema": {"type": "string"},
                "description": "The `id` from the answer to `POST /games`.",
            }),
        );
    }
    let is_command = operation["tags"] == json!(["Games"]) && method != "get";
    if is_command && method == "post" {
        parameters.push(json!({
            "name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "minLength": 1, "maxLength": 255},
            "description": "A UUID. For 24 hours, a repeat of a request that succeeded gets the first answer and changes nothing.",
        }));
    }
    if is_command {
        operation["security"] = json!([{}, {"token": []}]);
    }
    operation["parameters"] = parameters.into();
    for (_, response) in entries(&mut operation["responses"]) {
        if response.pointer("/content/application~1json/schema/$ref")
            == Some(&json!("#/components/schemas/Game"))
        {
            // Listing a second media type would make a generated client's every game `Game | string`.
            let description = response["description"].as_str().unwrap_or_default();
            response["description"] =
                format!("{description}; drawn, with `Accept: text/plain`").into();
        }
    }
}

/// What any route that reads the database can answer.
pub const READ: &[Code] = &[Code::RateLimited, Code::Busy];
/// What any route with a body can answer as well.
pub const BODY: &[Code] =
    &[Code::MalformedJson, Code::RequestTimeout, Code::TooLarge, Code::InvalidRequest];
/// What any command on a game can answer as well.
pub const SEAT: &[Code] = &[
    Code::TokenRequired,
    Code::InvalidToken,
    Code::NotYourSeat,
    Code::GuestsDisabled,
    Code::GameNotFound,
    Code::VersionConflict,
    Code::IdempotencyKeyReused,
];

/// Declares a type that stands for a route's error answers: some of the groups above, and its own.
macro_rules! problems {
    ($name:ident: $($group:ident),* $(; $($code:ident),*)?) => {
        struct $name;

        impl utoipa::IntoResponses for $name {
            fn responses() -> $crate::http::openapi::Responses {
                use $crate::http::{code::Code, openapi};
                let own: &[Code] = &[$($(Code::$code),*)?];
                openapi::problem_responses(&[own, $(openapi::$group),*].concat())
            }
        }
    };
}
pub(super) use problems;

pub type Responses = BTreeMap<String, RefOr<Response>>;

pub fn problem_responses(codes: &[Code]) -> Responses {
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for &code in codes {
        by_status.entry(code.status().as_str().to_owned()).or_default().push(code);
    }
    let response = |codes: Vec<Code>| {
        let lines: Vec<_> =
            codes.iter().map(|code| format!("- `{}`: {}", code.name(), code.meaning())).collect();
        let content = utoipa::openapi::ContentBuilder::new()
            .schema(Some(utoipa::openapi::Ref::from_schema_name("Problem")))
            .example(
                codes.first().map(|&code| json!(ApiError::new(code, code.meaning()).problem())),
            );
        ResponseBuilder::new()
            .description(lines.join("\n"))
            .content(MEDIA_TYPE, content.build())
            .into()
    };
    by_status.into_iter().map(|(status, codes)| (status, response(codes))).collect()
}
