//! Long jobs on several threads.

use anyhow::Result;
use rayon::{ThreadPoolBuilder, prelude::*};

/// Calls `work` for each of `jobs` on this many threads, starting them in order, until one fails.
pub fn for_each<T: Send>(
    jobs: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> Result<()> + Send + Sync,
) -> Result<()> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
    pool.install(|| jobs.par_bridge().try_for_each(work))
}
