//! What monitors poll.

use actix_web::{
    HttpResponse, get,
    web::{Data, Json},
};
use serde::Serialize;
use utoipa::{IntoResponses, ToSchema};

use super::{features::Features, metrics::Metrics};
use crate::{
    games::Games,
    http::{
        ApiResult, code,
        openapi::{Responses, problems},
    },
};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Serialize, ToSchema)]
pub struct Health {
    #[schema(example = "ok")]
    status: &'static str,
    /// The release that is running.
    version: &'static str,
}

const OK: Health = Health { status: "ok", version: env!("CARGO_PKG_VERSION") };

/// Check that the process is up
///
/// It does no database work.
#[utoipa::path(tag = "Service", responses((status = 200, description = "It is", body = Health)))]
#[get("/health")]
pub async fn health() -> Json<Health> {
    Json(OK)
}

struct ReadyProblems;

impl IntoResponses for ReadyProblems {
    fn responses() -> Responses {
        problems(&[&[code::BUSY]])
    }
}

/// Check that games can be served
///
/// It reads the database and takes its write lock.
#[utoipa::path(tag = "Service", responses((status = 200, description = "They can", body = Health), ReadyProblems))]
#[get("/ready")]
pub async fn ready(games: Data<Games>) -> ApiResult<Json<Health>> {
    games.check_storage().await?;
    Ok(Json(OK))
}

/// Get metrics
///
/// This replica's request times, event streams and AI backlog, for Prometheus.
#[utoipa::path(
    tag = "Service",
    responses((status = 200, description = "The metrics", content_type = "application/openmetrics-text", body = String)),
)]
#[get("/metrics")]
pub async fn metrics(registry: Data<Metrics>, features: Data<Features>) -> HttpResponse {
    HttpResponse::Ok().content_type(OPEN_METRICS).body(registry.render(&features))
}

/// Whether it is one of the routes that monitors poll, which are not rate-limited.
pub fn is_probe(path: &str) -> bool {
    matches!(path, "/health" | "/ready" | "/metrics")
}
