//! The answer for everything that is not a route.

use actix_web::{
    HttpRequest, HttpResponse,
    http::header::{self, HeaderValue},
    web::Data,
};

use super::openapi::Spec;
use crate::{
    accounts::Accounts,
    http::{ApiError, code},
};

pub async fn unknown(
    request: HttpRequest,
    spec: Data<Spec>,
    accounts: Data<Accounts>,
) -> HttpResponse {
    if request.path().starts_with("/admin/") && accounts.policy().admin_token.is_none() {
        return HttpResponse::from_error(not_found(&request));
    }
    let is_page = request.resource_map().has_resource(request.path());
    let Some(methods) = spec.methods_of(request.path()).or(is_page.then_some("GET, HEAD")) else {
        return HttpResponse::from_error(not_found(&request));
    };
    let detail = format!("{} does not take {}; use {methods}", request.path(), request.method());
    let mut response = HttpResponse::from_error(ApiError::new(code::METHOD_NOT_ALLOWED, detail));
    if let Ok(methods) = HeaderValue::from_str(methods) {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

pub fn not_found(request: &HttpRequest) -> ApiError {
    ApiError::new(
        code::ROUTE_NOT_FOUND,
        format!("there is no route {}; /docs/ lists them all", request.path()),
    )
}
