//! Parses the parts of a request into domain values, with a problem for whatever does not fit.

use std::future::{Ready, ready};

use actix_web::{
    FromRequest, HttpRequest,
    dev::Payload,
    http::{Method, header::AUTHORIZATION},
    web::{Data, Path},
};
use futures_util::future::LocalBoxFuture;
use serde::de::DeserializeOwned;

use super::{
    body::JsonText,
    limits::IDEMPOTENCY_KEY_BYTES,
    problem::{ApiError, ApiResult},
    wire::commands::Versioned,
};
use crate::{
    app::{App, Caller, Error, Request},
    model::{Digest, GameId, Name, Retry, Token},
};

/// State that the server was built with.
pub fn shared<T: 'static>(request: &HttpRequest) -> &Data<T> {
    request.app_data().expect("the server registers all shared state")
}

/// Implements an extractor that needs only the request's head and does not wait.
macro_rules! extractor {
    (impl $(<$generic:ident: $bound:path>)? for $type:ty, |$request:ident| $body:expr) => {
        impl $(<$generic: $bound>)? FromRequest for $type {
            type Error = ApiError;
            type Future = Ready<ApiResult<Self>>;

            fn from_request($request: &HttpRequest, _: &mut Payload) -> Self::Future {
                ready($body)
            }
        }
    };
}

extractor!(impl for GameId, |request| {
    let id = request.match_info().query("id");
    id.parse().map_err(|_| Error::GameNotFound(id.to_owned()).into())
});

/// The players that the path names, in order.
pub struct Names<T>(pub T);

extractor!(impl for Names<Name>, |request| path(request).and_then(|name: String| player(&name)).map(Names));
extractor!(impl for Names<(Name, Name)>, |request| {
    path(request).and_then(|(one, other): (String, String)| Ok(Names((player(&one)?, player(&other)?))))
});

fn path<T: DeserializeOwned>(request: &HttpRequest) -> ApiResult<T> {
    Path::extract(request).into_inner().map(Path::into_inner).map_err(ApiError::invalid)
}

fn player(name: &str) -> ApiResult<Name> {
    name.parse().map_err(|_| Error::PlayerNotFound(name.to_owned()).into())
}

/// The query string.
pub struct Params<T>(pub T);

extractor!(impl<T: DeserializeOwned> for Params<T>, |request| {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(request.query_string().as_bytes()));
    serde_path_to_error::deserialize(pairs).map(Params).map_err(ApiError::invalid)
});

/// The token that was sent, if any, not yet looked up.
pub struct Bearer(pub Option<Token>);

extractor!(impl for Bearer, |request| bearer(request).map(Bearer));

fn bearer(request: &HttpRequest) -> ApiResult<Option<Token>> {
    let Some(header) = request.headers().get(AUTHORIZATION) else { return Ok(None) };
    let credentials = header.to_str().ok().and_then(|header| header.split_once(' '));
    let token = credentials.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
    Ok(Some(token.and_then(|(_, token)| token.trim().parse().ok()).ok_or(Error::InvalidToken)?))
}

impl FromRequest for Caller {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let (app, token) = (shared::<App>(request).clone(), bearer(request));
        Box::pin(async move { Ok(app.caller(token?.as_ref()).await?) })
    }
}

/// A command on a game: who sent it, how to tell a repeat, and its body.
pub struct Call<T> {
    pub request: Request,
    pub body: T,
}

impl<T: DeserializeOwned + Versioned> FromRequest for Call<T> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, json) = (request.clone(), JsonText::from_request(request, payload));
        Box::pin(async move {
            let json = json.await?;
            let request = command(&request, || Digest::of([json.canonical().as_bytes()])).await?;
            let body: T = json.parse()?;
            Ok(Self { request: Request { version: body.version(), ..request }, body })
        })
    }
}

/// Who sent a command, and how to tell a repeat of it, given what it asks for.
pub async fn command(
    request: &HttpRequest,
    content: impl FnOnce() -> Digest,
) -> ApiResult<Request> {
    let token = bearer(request)?;
    let caller = shared::<App>(request).caller(token.as_ref()).await?;
    Ok(Request { caller, retry: retry(request, token.as_ref(), content)?, version: None })
}

fn retry(
    request: &HttpRequest,
    token: Option<&Token>,
    content: impl FnOnce() -> Digest,
) -> ApiResult<Option<Retry>> {
    let Some(key) =
        request.headers().get("idempotency-key").filter(|_| request.method() == Method::POST)
    else {
        return Ok(None);
    };
    if !(1..=IDEMPOTENCY_KEY_BYTES).contains(&key.len()) {
        return Err(ApiError::invalid(format!(
            "an Idempotency-Key has 1 to {IDEMPOTENCY_KEY_BYTES} characters; send a UUID"
        )));
    }
    let token = token.map(Token::digest);
    let scope = [
        token.as_ref().map_or("", Digest::as_str).as_bytes(),
        request.path().as_bytes(),
        key.as_bytes(),
    ];
    Ok(Some(Retry { key: Digest::of(scope), request: content() }))
}
