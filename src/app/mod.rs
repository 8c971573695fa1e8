//! The use cases: load, apply the rules, let the AI think, commit, publish.

mod access;
mod accounts;
mod ai;
mod analysis;
mod background;
mod command;
mod commit;
mod create;
mod error;
mod events;
mod files;
mod lane;
mod reads;
mod seating;
mod start;

use std::{num::NonZeroUsize, sync::Arc};

pub use access::Caller;
pub use ai::AI_BACKLOG;
use ai::Ai;
pub use analysis::Depth;
pub use command::{Command, Target};
pub use commit::Request;
pub use create::{NewGame, Sitter};
pub use error::Error;
use error::Result;
use events::Hub;
pub use events::{Subscription, Update};
pub use files::Import;
use lane::Lane;
pub use start::StartPosition;
use tokio_util::sync::CancellationToken;

use crate::store::Store;

/// What the operator decides.
#[derive(Debug, Clone, Copy)]
pub struct Policy {
    pub guests: bool,
    pub ai_threads: usize,
    /// How many threads one search at level 8, or one analysis, uses.
    pub search_threads: NonZeroUsize,
    pub max_streams: usize,
}

/// Holds no game and no player: those are in the store, so any replica can take any request.
pub struct App {
    store: Arc<Store>,
    hub: Arc<Hub>,
    ai: Ai,
    /// For reading files and drawing pictures.
    files: Lane<()>,
    policy: Policy,
    /// Cancelled at shutdown, to end the event streams and the background work.
    stopping: CancellationToken,
}

impl App {
    pub fn new(store: Store, policy: Policy, stopping: CancellationToken) -> std::io::Result<Self> {
        let (store, ai) = (Arc::new(store), Ai::start(policy.ai_threads, policy.search_threads)?);
        let files = Lane::start("files", policy.ai_threads, AI_BACKLOG, 5)?;
        Ok(Self { store, hub: Arc::new(Hub::new(policy.max_streams)), ai, files, policy, stopping })
    }

    pub const fn policy(&self) -> Policy {
        self.policy
    }

    pub fn open_streams(&self) -> usize {
        self.hub.open_streams()
    }

    /// The estimated length of the searches that are running or waiting.
    pub fn ai_backlog(&self) -> std::time::Duration {
        self.ai.backlog()
    }

    /// Checks that requests can be served.
    pub async fn ready(&self) -> Result<()> {
        Ok(self.store.check().await?)
    }

    pub async fn close(&self) {
        self.store.close().await;
    }
}
