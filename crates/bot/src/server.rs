//! Requests to the server.

use std::{
    io::{BufRead, BufReader},
    sync::Arc,
    time::{Duration, SystemTime},
};

use httpdate::HttpDate;
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;
use ureq::{
    Agent, Body, RequestBuilder,
    http::{Response, StatusCode},
    tls::TlsConfig,
};

const TIMEOUT: Duration = Duration::from_secs(10);
/// A stream is opened afresh this often, as a link can die without a sign.
const STREAM_LIFETIME: Duration = Duration::from_mins(1);

pub struct Server {
    address: String,
    agent: Agent,
    authorization: Option<String>,
}

pub struct Answer<T> {
    pub body: T,
    /// The server's time, to the second below.
    pub date: Option<SystemTime>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{detail}")]
    Refused { status: StatusCode, code: String, detail: String },
    #[error("the server cannot be reached: {0}")]
    Link(#[from] ureq::Error),
    #[error("the answer is not a gomoku server's: {0}")]
    Unreadable(#[from] serde_json::Error),
}

#[derive(Deserialize)]
struct Problem {
    code: String,
    detail: String,
}

impl Error {
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Refused { code, .. } if code == wanted)
    }

    /// Whether the same request would be refused again. What a proxy says has no code, and may pass.
    pub fn is_final(&self) -> bool {
        let Self::Refused { status, code, .. } = self else { return false };
        let is_passing =
            matches!(*status, StatusCode::REQUEST_TIMEOUT | StatusCode::TOO_MANY_REQUESTS);
        status.is_client_error() && !is_passing && !code.is_empty()
    }
}

impl Server {
    pub fn new(address: &str) -> Self {
        #[expect(
            deprecated,
            reason = "sqlx has ring built already, and another library would slow the first build"
        )]
        let cryptography = Arc::new(rustls::crypto::ring::default_provider());
        let config = Agent::config_builder()
            .tls_config(
                TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).build(),
            )
            .timeout_global(Some(TIMEOUT))
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("gomoku-bot/", env!("CARGO_PKG_VERSION")));
        Self { address: address.to_owned(), agent: config.build().into(), authorization: None }
    }

    pub fn with_token(self, token: &str) -> Self {
        Self { authorization: Some(format!("Bearer {}", token.trim())), ..self }
    }

    pub fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Answer<T>, Error> {
        read(self.signed(self.agent.get(self.url(path))).call()?)
    }

    pub fn post<T: DeserializeOwned>(&self, path: &str, body: &Value) -> Result<T, Error> {
        let request = self.signed(self.agent.post(self.url(path))).content_type("application/json");
        Ok(read(request.send(body.to_string())?)?.body)
    }

    /// Posts, and has no use for the answer.
    pub fn command(&self, path: &str, body: &Value) -> Result<(), Error> {
        self.post::<IgnoredAny>(path, body).map(drop)
    }

    pub fn delete(&self, path: &str) -> Result<(), Error> {
        read::<IgnoredAny>(self.signed(self.agent.delete(self.url(path))).call()?).map(drop)
    }

    /// The data of each server-sent event, until the stream ends or breaks.
    pub fn events(&self, path: &str) -> Result<impl Iterator<Item = String> + use<>, Error> {
        let config = self.signed(self.agent.get(self.url(path))).config();
        let config = config.timeout_global(Some(STREAM_LIFETIME)).timeout_connect(Some(TIMEOUT));
        let response = accepted(config.build().call()?)?;
        let lines = BufReader::new(response.into_body().into_reader()).lines();
        Ok(lines
            .map_while(Result::ok)
            .filter_map(|line| line.strip_prefix("data: ").map(Into::into)))
    }

    fn url(&self, path: &str) -> String {
        format!("{}{path}", self.address)
    }

    fn signed<B>(&self, request: RequestBuilder<B>) -> RequestBuilder<B> {
        match &self.authorization {
            Some(authorization) => request.header("authorization", authorization),
            None => request,
        }
    }
}

fn read<T: DeserializeOwned>(response: Response<Body>) -> Result<Answer<T>, Error> {
    let mut response = accepted(response)?;
    let date = response.headers().get("date").and_then(|date| date.to_str().ok());
    let date = date.and_then(|date| date.parse::<HttpDate>().ok()).map(Into::into);
    Ok(Answer { body: serde_json::from_slice(&response.body_mut().read_to_vec()?)?, date })
}

fn accepted(mut response: Response<Body>) -> Result<Response<Body>, Error> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let Problem { code, detail } = serde_json::from_slice(&response.body_mut().read_to_vec()?)
        .unwrap_or_else(|_| Problem {
            code: String::new(),
            detail: format!("the answer was {status}"),
        });
    Err(Error::Refused { status, code, detail })
}
