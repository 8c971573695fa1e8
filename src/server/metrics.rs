use std::{sync::atomic::AtomicU64, time::Duration};

use prometheus_client::{
    encoding::{EncodeLabelSet, text},
    metrics::{
        family::Family,
        gauge::Gauge,
        histogram::{Histogram, exponential_buckets},
    },
    registry::{Registry, Unit},
};

use super::features::Features;

/// Each comes from a fixed set, so no client can add a series.
#[derive(Debug, Clone, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    method: &'static str,
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Histogram>,
    streams: Gauge,
    ai_backlog: Gauge<f64, AtomicU64>,
}

impl Metrics {
    pub fn new() -> Self {
        let requests = Family::<_, _>::new_with_constructor(|| {
            Histogram::new(exponential_buckets(0.000_25, 4.0, 8))
        });
        let streams = Gauge::default();
        let ai_backlog = Gauge::default();
        let mut registry = Registry::with_prefix("gomoku");
        registry.register_with_unit(
            "http_request_duration",
            "Time to the answer's head",
            Unit::Seconds,
            requests.clone(),
        );
        registry.register("event_streams", "Open event streams", streams.clone());
        registry.register_with_unit(
            "ai_backlog",
            "Estimated searching under way or waiting",
            Unit::Seconds,
            ai_backlog.clone(),
        );
        Self { registry, requests, streams, ai_backlog }
    }

    pub fn record(&self, method: &'static str, route: String, status: u16, elapsed: Duration) {
        self.requests
            .get_or_create(&Labels { method, route, status })
            .observe(elapsed.as_secs_f64());
    }

    pub fn render(&self, features: &Features) -> String {
        self.streams.set(features.streams.open().try_into().unwrap_or(i64::MAX));
        let backlog = features.games.ai_backlog() + features.analyser.backlog();
        self.ai_backlog.set(backlog.as_secs_f64());
        let mut page = String::new();
        text::encode(&mut page, &self.registry).expect("writing to a string cannot fail");
        page
    }
}
