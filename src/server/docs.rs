//! The OpenAPI document and Swagger UI.

use actix_web::{
    HttpResponse,
    body::BoxBody,
    dev::{ServiceRequest, ServiceResponse},
    get, guard,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, ContentType, HeaderValue},
    },
    middleware::{Next, from_fn},
    web::{self, Data, Redirect, ServiceConfig},
};
use utoipa::IntoResponses;
use utoipa_swagger_ui::SwaggerUi;

use super::{openapi::Spec, unknown::not_found};
use crate::http::{
    code,
    openapi::{Responses, problems},
};

struct SpecProblems;

impl IntoResponses for SpecProblems {
    fn responses() -> Responses {
        problems(&[&[code::RATE_LIMITED]])
    }
}

/// Get this document
///
/// OpenAPI 3.1, for generating clients.
#[utoipa::path(tag = "Service", responses((status = 200, description = "The document", body = Object), SpecProblems))]
#[get("/openapi.json")]
pub async fn openapi(spec: Data<Spec>) -> HttpResponse {
    HttpResponse::Ok().insert_header(ContentType::json()).body(spec.json.clone())
}

pub fn swagger_ui(config: &mut ServiceConfig) {
    let initializer = async || {
        HttpResponse::Ok()
            .content_type("text/javascript; charset=utf-8")
            .body(include_str!("swagger/initializer.js"))
    };
    let files = web::scope("/docs")
        .wrap(from_fn(cache_files))
        .route("/swagger-initializer.js", web::get().to(initializer))
        .service(SwaggerUi::new("/{file:.*}"));
    config
        .service(web::resource("/docs").guard(guard::Get()).to(async || Redirect::to("docs/")))
        .service(files);
}

/// Lets browsers keep Swagger UI's files, and gives a missing one the usual problem.
async fn cache_files(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> actix_web::Result<ServiceResponse> {
    let mut response = next.call(request).await?;
    match response.status() {
        StatusCode::OK => {
            response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("max-age=86400"));
            Ok(response)
        }
        StatusCode::NOT_FOUND => {
            let problem = not_found(response.request());
            Ok(response.error_response(problem))
        }
        _ => Ok(response),
    }
}
