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
    players::{Bearer, Players, Token},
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
                command_request(&request, || Digest::of([json.canonical().as_bytes()])).await?;
            let body: T = json.parse()?;
            Ok(Self { request: Request { version: body.version(), ..request }, body })
        })
    }
}

/// Who sent a command, and how to tell a repeat of it, given what it asks for.
pub async fn command_request(
    request: &HttpRequest,
    content: impl FnOnce() -> Digest,
) -> ApiResult<Request> {
    let Bearer(token) = Bearer::of(request)?;
    let caller = shared::<Players>(request).caller(token.as_ref()).await?;
    let idempotency =
        IdempotencyKey::of(request, token.as_ref().map(Token::digest).as_ref(), content)?;
    Ok(Request { caller, client: client::address(request).into(), idempotency, version: None })
}
