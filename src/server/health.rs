//! What monitors poll.

use std::{sync::Arc, time::Duration};

use actix_web::{
    HttpResponse, get,
    web::{Data, Json},
};
use serde::Serialize;
use tokio::{
    sync::Mutex,
    time::{MissedTickBehavior, interval},
};
use utoipa::{IntoResponses, ToSchema};

use super::{features::Features, metrics::Metrics};
use crate::{
    db::Batcher,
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

/// Checks the database for `/ready`, seldom enough that polling it slows no write.
pub struct Readiness(Batcher<(), ()>);

impl Readiness {
    pub fn start(games: Games) -> Self {
        let mut pace = interval(Duration::from_millis(100));
        pace.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let state = (games, Arc::new(Mutex::new(pace)));
        Self(Batcher::start(256, state, |(games, pace), requests| async move {
            pace.lock().await.tick().await;
            games.check_storage().await.map(|()| requests)
        }))
    }
}

struct ReadyProblems;

impl IntoResponses for ReadyProblems {
    fn responses() -> Responses {
        problems(&[&[code::BUSY]])
    }
}

/// Check that games can be served
///
/// It reads the database and takes its write lock. Requests that come together share one check.
#[utoipa::path(tag = "Service", responses((status = 200, description = "They can", body = Health), ReadyProblems))]
#[get("/ready")]
pub async fn ready(readiness: Data<Readiness>) -> ApiResult<Json<Health>> {
    readiness.0.call(()).await?;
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
