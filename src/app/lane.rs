//! Threads for slow work, behind a queue that is bounded by time.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use tokio::sync::{Semaphore, oneshot};

use super::{Error, Result};

type Job<Tool> = Box<dyn FnOnce(&mut Tool) + Send>;

/// Each thread has a `Tool` of its own, such as an engine.
pub struct Lane<Tool> {
    jobs: mpsc::Sender<Job<Tool>>,
    /// A permit for each millisecond of work that may be running or waiting.
    budget: Arc<Semaphore>,
    capacity: usize,
}

impl<Tool: Default + 'static> Lane<Tool> {
    /// A lane that admits work for as long as each thread has at most `backlog` of it.
    pub fn start(name: &str, threads: usize, backlog: Duration, niceness: i32) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job<Tool>>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
            thread::Builder::new().name(name.to_owned()).spawn(move || {
                lower_priority(niceness);
                let mut tool = Tool::default();
                while let Ok(job) = next() {
                    // A panic fails its own request and no other.
                    let _ = catch_unwind(AssertUnwindSafe(|| job(&mut tool)));
                }
            })?;
        }
        let capacity = threads * permits(backlog) as usize;
        Ok(Self { jobs, budget: Arc::new(Semaphore::new(capacity)), capacity })
    }

    /// Runs `work`, which should take about `effort`, unless the caller has gone by then.
    pub async fn run<T: Send + 'static>(
        &self,
        effort: Duration,
        work: impl FnOnce(&mut Tool) -> T + Send + 'static,
    ) -> Result<T> {
        let place = Arc::clone(&self.budget)
            .try_acquire_many_owned(permits(effort))
            .map_err(|_| Error::QueueFull)?;
        let (reply, outcome) = oneshot::channel();
        let job = move |tool: &mut Tool| {
            if !reply.is_closed() {
                let result = work(tool);
                drop(place);
                let _ = reply.send(result);
            }
        };
        let _ = self.jobs.send(Box::new(job));
        outcome.await.map_err(|_| Error::Internal("a worker failed"))
    }

    pub fn backlog(&self) -> Duration {
        Duration::from_millis((self.capacity - self.budget.available_permits()) as u64)
    }
}

fn permits(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

/// Makes this thread give way to requests. Only Linux keeps a priority for each thread.
#[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
fn lower_priority(niceness: i32) {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(niceness) {
        tracing::warn!(%error, "cannot lower a worker's priority");
    }
}
