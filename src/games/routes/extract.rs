//! Reads the game's id, and the commands on it, from a request.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload};
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;
use utoipa::{
    IntoParams, PartialSchema,
    openapi::{
        Required,
        path::{Parameter, ParameterBuilder, ParameterIn},
    },
};

use crate::{
    digest::Digest,
    games::{Error, GameId, Request, wire::commands::Versioned},
    http::{
        ApiError, ApiResult, body::JsonText, client, extract::shared, idempotency::IdempotencyKey,
    },
    players::{Bearer, Players, Session, Token},
};

impl FromRequest for GameId {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let id = request.match_info().query("id");
        ready(id.parse().map_err(|_| Error::NotFound(id.to_owned()).into()))
    }
}

impl IntoParams for GameId {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let id = ParameterBuilder::new()
            .name("id")
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .description(Some("The `id` from the answer to `POST /games`."))
            .schema(Some(String::schema()));
        vec![id.build()]
    }
}

/// A command on a game: who sent it, how to tell a repeat, and its body.
pub struct CommandRequest<T> {
    pub request: Request,
    pub body: T,
}

impl<T: DeserializeOwned + Versioned> FromRequest for CommandRequest<T> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let json = JsonText::from_request(request, payload);
        let request = request.clone();
        Box::pin(async move {
            let json = json.await?;
            let request =
                command_request(&request, &|| Digest::of([json.canonical().as_bytes()])).await?;
            let body: T = json.parse()?;
            Ok(Self { request: Request { version: body.version(), ..request }, body })
        })
    }
}

/// The `Prefer` header, of which only `respond-async` is understood.
#[derive(IntoParams)]
#[into_params(parameter_in = Header)]
#[expect(dead_code, reason = "it only describes the header")]
pub struct Prefer {
    /// With `respond-async`, a move against the AI is stored at once and answered 202.
    /// The reply is the game's next version.
    #[param(rename = "Prefer", nullable = false)]
    prefer: Option<String>,
}

fn prefers_async(request: &HttpRequest) -> bool {
    let lists = request.headers().get_all("prefer").filter_map(|list| list.to_str().ok());
    let mut preferences = lists.flat_map(|list| list.split([',', ';']));
    preferences.any(|preference| preference.trim().eq_ignore_ascii_case("respond-async"))
}

/// The owner of the request's token, on a route that anyone may read: a bad token is as good as none.
pub async fn viewer(request: &HttpRequest) -> ApiResult<Option<Session>> {
    match Bearer::of(request) {
        Ok(Bearer(Some(token))) => Ok(shared::<Players>(request).session(&token).await?),
        _ => Ok(None),
    }
}

/// Who sent a command, and how to tell a repeat of it, given what it asks for.
pub async fn command_request(
    request: &HttpRequest,
    content: &dyn Fn() -> Digest,
) -> ApiResult<Request> {
    let Bearer(token) = Bearer::of(request)?;
    let caller = shared::<Players>(request).caller(token.as_ref()).await?;
    let idempotency =
        IdempotencyKey::of(request, token.as_ref().map(Token::digest).as_ref(), content)?;
    Ok(Request {
        caller,
        client: client::address(request).into(),
        idempotency,
        version: None,
        respond_async: prefers_async(request),
    })
}
