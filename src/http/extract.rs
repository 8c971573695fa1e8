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
        let pairs = form_urlencoded::parse(request.query_string().as_bytes());
        let query = serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs));
        ready(query.map(Self).map_err(ApiError::invalid))
    }
}
