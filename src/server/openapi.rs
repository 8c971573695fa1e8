//! The OpenAPI document, which is generated from the routes.

use actix_web::dev::ResourceDef;
use bytes::Bytes;
use utoipa::{
    OpenApi,
    openapi::{
        Components, Content, PathItem, Ref, RefOr, Schema, Server, Type,
        path::Operation,
        schema::{ArrayBuilder, SchemaType},
        security::{HttpAuthScheme, HttpBuilder, SecurityScheme},
    },
};
use utoipa_actix_web::AppExt;

use super::features;
use crate::http::{Problem, location::PublicUrl};

#[derive(OpenApi)]
#[openapi(
    info(title = "gomoku", description = include_str!("openapi.md")),
    tags(
        (name = "Games", description = "Start a game and play it"),
        (name = "Files", description = "Many games in one file"),
        (name = "Analysis", description = "Hints, proofs and reviews"),
        (name = "Puzzles", description = "Forced wins to find"),
        (name = "Players", description = "Registering, records and ratings"),
        (name = "Finding a game", description = "Your games, your inbox, and seeks"),
        (name = "Tournaments", description = "Swiss and round robin, online or over the board"),
        (name = "Accounts", description = "Signing in, devices, blocks and your data"),
        (name = "Operators", description = "With `--admin-token`"),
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
    pub fn new(public_url: Option<&PublicUrl>) -> Self {
        let app = actix_web::App::new().into_utoipa_app().openapi(Outline::openapi());
        let (_, mut document) = app.configure(features::routes).split_for_parts();
        document.servers = public_url.map(|url| vec![Server::new(&url.0)]);
        let components = document.components.get_or_insert_default();
        components.add_security_scheme(
            "token",
            bearer("A registered player's token, from `POST /players`. Guests need none."),
        );
        components.add_security_scheme("admin", bearer("The operator's `--admin-token`."));
        simplify_optional_numbers(components);
        refer_to_list_items(components);

        let mut routes = Vec::new();
        for (path, item) in &mut document.paths.paths {
            let mut methods = Vec::new();
            for (method, operation) in operations(item) {
                methods.push(method);
                // Clients and tests expect the list, even if it is empty.
                operation.parameters.get_or_insert_default();
                if let Some(RefOr::T(body)) = &mut operation.request_body
                    && let Some(RefOr::T(json)) = body.content.get_mut("application/json")
                {
                    describe_body(json, components);
                }
            }
            routes.push((ResourceDef::new(path), methods.join(", ")));
        }
        Self { json: format!("{:#}\n", serde_json::json!(document)).into(), routes }
    }

    pub fn methods_of(&self, path: &str) -> Option<&str> {
        // `/games/import` is not the game whose id is "import".
        let matching = self.routes.iter().filter(|(route, _)| route.is_match(path));
        matching
            .min_by_key(|(route, _)| route.pattern().map(|pattern| pattern.contains('{')))
            .map(|(_, methods)| methods.as_str())
    }
}

fn bearer(description: &str) -> SecurityScheme {
    let bearer = HttpBuilder::new().scheme(HttpAuthScheme::Bearer).description(Some(description));
    SecurityScheme::Http(bearer.build())
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = (&'static str, &mut Operation)> {
    let all = [
        ("DELETE", &mut item.delete),
        ("GET, HEAD", &mut item.get),
        ("PATCH", &mut item.patch),
        ("POST", &mut item.post),
        ("PUT", &mut item.put),
    ];
    all.into_iter().filter_map(|(method, operation)| Some((method, operation.as_mut()?)))
}

/// Gives a body its schema's example. An optional one may be left out, but may not be `null` as
/// utoipa has it.
fn describe_body(body: &mut Content, components: &Components) {
    if let Some(RefOr::T(Schema::OneOf(optional))) = &body.schema {
        body.schema = optional.items.first().cloned();
    }
    if let Some(RefOr::Ref(reference)) = &body.schema
        && let Some((_, name)) = reference.ref_location.rsplit_once('/')
        && let Some(RefOr::T(Schema::Object(object))) = components.schemas.get(name)
    {
        body.example.clone_from(&object.example);
    }
}

/// utoipa copies the items' schema into `List_Game`, of which code generators make a second class.
fn refer_to_list_items(components: &mut Components) {
    for (name, schema) in &mut components.schemas {
        if let Some(item) = name.strip_prefix("List_")
            && let RefOr::T(Schema::Object(list)) = schema
        {
            list.properties.insert(
                "items".into(),
                ArrayBuilder::new().items(Ref::from_schema_name(item)).into(),
            );
        }
    }
}

/// utoipa wraps an inlined number in `oneOf` or `allOf`, of which code generators make a class.
fn simplify_optional_numbers(components: &mut Components) {
    for schema in components.schemas.values_mut() {
        let RefOr::T(Schema::Object(object)) = schema else { continue };
        for property in object.properties.values_mut() {
            if let RefOr::T(wrapper) = property
                && let Some(number) = unwrap_number(wrapper)
            {
                *wrapper = number;
            }
        }
    }
}

fn unwrap_number(wrapper: &Schema) -> Option<Schema> {
    let (parts, description, schema_type) = match wrapper {
        Schema::OneOf(optional) => (
            &optional.items,
            &optional.description,
            SchemaType::from_iter([Type::Integer, Type::Null]),
        ),
        Schema::AllOf(required) => match required.items.last()? {
            RefOr::T(Schema::Object(notes)) => {
                (&required.items, &notes.description, Type::Integer.into())
            }
            _ => return None,
        },
        _ => return None,
    };
    let RefOr::T(Schema::Object(number)) = parts.first()? else { return None };
    if number.schema_type != Type::Integer.into() {
        return None;
    }
    let mut number = number.clone();
    number.schema_type = schema_type;
    number.description.clone_from(description);
    Some(Schema::Object(number))
}
