//! The API's description, Swagger UI, and the answer for everything that is not a route.

use std::sync::{Arc, LazyLock};

use actix_web::{
    HttpRequest, HttpResponse, Responder, get,
    http::header::{self, ContentType, HeaderValue},
    web::{Data, Redirect},
};
use utoipa_swagger_ui::Config;

use crate::http::{
    code::Code,
    openapi::{Spec, problems},
    problem::{ApiError, ApiResult},
};

problems!(SpecProblems: ; RateLimited);

/// Get this document
///
/// OpenAPI 3.1, for generating clients.
#[utoipa::path(tag = "Service", responses((status = 200, description = "The document", body = Object), SpecProblems))]
#[get("/openapi.json")]
pub async fn openapi(spec: Data<Spec>) -> HttpResponse {
    HttpResponse::Ok().insert_header(ContentType::json()).body(spec.json.clone())
}

#[get("/docs")]
pub async fn to_swagger_ui() -> impl Responder {
    Redirect::to("docs/")
}

#[get("/docs/{file:.*}")]
pub async fn swagger_ui(request: HttpRequest) -> ApiResult<HttpResponse> {
    static CONFIG: LazyLock<Arc<Config<'static>>> = LazyLock::new(|| {
        Arc::new(
            Config::from("../openapi.json")
                .validator_url("none")
                .use_base_layout()
                .try_it_out_enabled(true),
        )
    });
    let file = utoipa_swagger_ui::serve(request.match_info().query("file"), Arc::clone(&CONFIG));
    let file = file.ok().flatten().ok_or_else(|| not_found(&request))?;
    Ok(HttpResponse::Ok().content_type(file.content_type).body(file.bytes.into_owned()))
}

pub async fn unknown(request: HttpRequest, spec: Data<Spec>) -> HttpResponse {
    let is_page = request.resource_map().has_resource(request.path());
    let Some(methods) = spec.methods_of(request.path()).or(is_page.then_some("GET, HEAD")) else {
        return HttpResponse::from_error(not_found(&request));
    };
    let detail = format!("{} does not take {}; use {methods}", request.path(), request.method());
    let mut response = HttpResponse::from_error(ApiError::new(Code::MethodNotAllowed, detail));
    if let Ok(methods) = HeaderValue::from_str(methods) {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

pub fn not_found(request: &HttpRequest) -> ApiError {
    ApiError::new(
        Code::RouteNotFound,
        format!("there is no route {}; /docs/ lists them all", request.path()),
    )
}
