//! Keeps each milestone as a job, in the transaction that causes it.

use std::sync::Arc;

use super::{Snapshot, Store, document::Moment};
use crate::{
    db,
    games::{Game, Milestone, Result},
    jobs::{Job, NewJob, Queue},
    shares::ClientId,
};

/// The jobs for a game that is new, or that was `old`.
pub fn jobs(outbox: Option<&Queue>, old: Option<&Game>, new: &Game) -> Vec<NewJob> {
    let Some(outbox) = outbox else { return Vec::new() };
    let job = |milestone| {
        outbox.job(ClientId(0), serde_json::json!((milestone, Moment::of(new))).to_string())
    };
    Milestone::between(old, new).map(job).collect()
}

impl Store {
    pub async fn milestone(&self, job: &Job) -> Result<(Milestone, Arc<Snapshot>)> {
        let (milestone, moment) =
            serde_json::from_str(&job.payload).map_err(db::Error::unreadable)?;
        Ok((milestone, self.game_at(moment).await?))
    }
}
