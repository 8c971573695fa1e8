//! Reads the parts of a request's head, with a problem for whatever does not fit.

use std::future::{Ready, ready};

use actix_web::{FromRequest, HttpRequest, dev::Payload, web::Data};
use serde::de::DeserializeOwned;

use super::{ApiError, ApiResult};

/// State that the server was built with.
pub fn shared<T: 'static>(request: &HttpRequest) -> &Data<T> {
    request.app_data().expect("the server registers all shared state")
}

/// The query string. A refusal names the parameter at fault.
pub struct Query<T>(pub T);

impl<T: DeserializeOwned> FromRequest for Query<T> {
    type Error = ApiError;
    type Future = Ready<ApiResult<Self>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        ready(parse_query(request.query_string()).map(Self))
    }
}

/// The parameters with these names, and the rest. Serde cannot flatten a struct that is strict.
pub fn split_query<Named: DeserializeOwned, Rest: DeserializeOwned>(
    request: &HttpRequest,
    names: &[&str],
) -> ApiResult<(Named, Rest)> {
    let query = request.query_string();
    let rest =
        form_urlencoded::parse(query.as_bytes()).filter(|(name, _)| !names.contains(&&**name));
    let rest = form_urlencoded::Serializer::new(String::new()).extend_pairs(rest).finish();
    Ok((parse_query(query)?, parse_query(&rest)?))
}

fn parse_query<T: DeserializeOwned>(query: &str) -> ApiResult<T> {
    let pairs = form_urlencoded::parse(query.as_bytes());
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs))
        .map_err(ApiError::invalid)
}
