//! Finds the players in a request.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, http::header::AUTHORIZATION};
use futures_util::future::LocalBoxFuture;

use super::{Caller, Error, Name, Players, Session, Token};
use crate::http::{ApiError, ApiResult, extract::shared};

/// The token that was sent, if any, not yet looked up.
pub struct Bearer(pub Option<Token>);

impl Bearer {
    pub fn of(request: &HttpRequest) -> Result<Self, Error> {
        let Some(header) = request.headers().get(AUTHORIZATION) else { return Ok(Self(None)) };
        let header = header.to_str().map_err(|_| Error::InvalidToken)?;
        match header.split_once(' ') {
            Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => {
                Ok(Self(Some(token.trim().parse().map_err(|_| Error::InvalidToken)?)))
            }
            // Another scheme is for a proxy in front of the service.
            Some(_) => Ok(Self(None)),
            None => Err(Error::InvalidToken),
        }
    }
}

impl FromRequest for Bearer {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(Self::of(request).map_err(ApiError::from))
    }
}

impl FromRequest for Caller {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let players = shared::<Players>(request).clone();
        let bearer = Bearer::of(request);
        Box::pin(async move { Ok(players.caller(bearer?.0.as_ref()).await?) })
    }
}

impl FromRequest for Session {
    type Error = ApiError;
    type Future = LocalBoxFuture<'static, ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let players = shared::<Players>(request).clone();
        let bearer = Bearer::of(request);
        Box::pin(async move {
            let missing = || Error::TokenRequired("this route is for a registered player".into());
            let token = bearer?.0.ok_or_else(missing)?;
            Ok(players.session(&token).await?.ok_or(Error::InvalidToken)?)
        })
    }
}

/// The name in a path. What cannot be a name is no player's.
pub fn path_name(segment: &str) -> Result<Name, Error> {
    segment.parse().map_err(|_| Error::NotFound(segment.to_owned()))
}
