//! Reads what the tournaments' routes have in common.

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
    games::TournamentId,
    http::{ApiError, ApiResult, body::JsonText, idempotency::IdempotencyKey},
    players::Session,
    shares::ClientId,
    tournaments::{Error, commands::Request, commit::Origin},
};

impl FromRequest for TournamentId {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let id = request.match_info().query("id");
        ready(id.parse().map_err(|_| Error::NotFound(id.to_owned()).into()))
    }
}

impl IntoParams for TournamentId {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let id = ParameterBuilder::new()
            .name("id")
            .parameter_in(ParameterIn::Path)
            .required(Required::True)
            .description(Some("The `id` from the answer to `POST /tournaments`."))
            .schema(Some(String::schema()));
        vec![id.build()]
    }
}

/// A command: who sent it, how to tell a repeat, and its body.
pub struct Call<T> {
    pub request: Request,
    pub body: T,
}

impl<T: DeserializeOwned> FromRequest for Call<T> {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(http: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (http, mut payload) = (http.clone(), payload.take());
        Box::pin(async move {
            let Ok(client) = ClientId::extract(&http).await;
            let session = Session::extract(&http).await?;
            let json = JsonText::from_request(&http, &mut payload).await?;
            let content = || Digest::of([json.canonical().as_bytes()]);
            let idempotency = IdempotencyKey::of(&http, Some(&session.token), &content)?;
            let request =
                Request { caller: session.player, origin: Origin { client, idempotency } };
            Ok(Self { request, body: json.parse()? })
        })
    }
}
