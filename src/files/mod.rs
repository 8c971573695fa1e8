//! Game files and pictures.

mod archive;
mod error;
mod export;
mod import;
pub mod routes;
mod wire;

use std::{io, sync::Arc, time::Duration};

pub use archive::MAX_GAMES;
use error::Error;

use crate::{
    clock::Clock,
    games::Games,
    players::Players,
    shares::{
        ClientId,
        workers::{Options, WorkerPool},
    },
};

/// More than it takes to read a small file, or to draw SVG or text.
const SMALL_TASK: Duration = Duration::from_millis(10);
/// About what a PNG of a full board takes.
const RASTER_TASK: Duration = Duration::from_millis(30);

#[derive(Clone)]
pub struct Files {
    games: Games,
    players: Players,
    clock: Clock,
    /// Fewer, as reading a large file takes several times its size in memory.
    readers: Arc<WorkerPool<()>>,
    painters: Arc<WorkerPool<()>>,
}

impl Files {
    pub fn start(games: Games, players: Players, clock: Clock, threads: u16) -> io::Result<Self> {
        Ok(Self {
            games,
            players,
            clock,
            readers: WorkerPool::start(&Options::new("files", threads.div_ceil(2), 5))?,
            painters: WorkerPool::start(&Options::new("pictures", threads, 5))?,
        })
    }

    /// Runs `draw` off the threads that serve requests.
    async fn draw<T: Send + 'static>(
        &self,
        client: ClientId,
        is_raster: bool,
        draw: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Error> {
        let cost = if is_raster { RASTER_TASK } else { SMALL_TASK };
        Ok(self.painters.run(client, cost, |()| draw()).await?)
    }
}
