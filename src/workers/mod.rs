//! Threads for slow work, behind a queue that is bounded by time.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, PoisonError, mpsc},
    thread,
    time::Duration,
};

use tokio::sync::{Semaphore, oneshot};

/// How much work may be running or waiting for each thread.
pub const BACKLOG: Duration = Duration::from_millis(1_800);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the queue for this work is full, and nothing was stored; try again shortly")]
    QueueFull,
    #[error("a worker failed")]
    Panicked,
}

type Task<State> = Box<dyn FnOnce(&mut State) + Send>;

/// Each thread has a `State` of its own, such as an engine.
pub struct WorkerPool<State> {
    tasks: mpsc::Sender<Task<State>>,
    /// A permit for each millisecond of work that may be running or waiting.
    budget: Arc<Semaphore>,
    capacity: usize,
}

impl<State: Default + 'static> WorkerPool<State> {
    /// A pool that admits work for as long as each thread has at most [`BACKLOG`] of it.
    pub fn start(name: &str, threads: usize, niceness: i32) -> io::Result<Self> {
        let (tasks, queue) = mpsc::channel::<Task<State>>();
        let queue = Arc::new(Mutex::new(queue));
        for _ in 0..threads {
            let queue = Arc::clone(&queue);
            let next = move || queue.lock().unwrap_or_else(PoisonError::into_inner).recv();
            thread::Builder::new().name(name.to_owned()).spawn(move || {
                lower_priority(niceness);
                let mut state = State::default();
                while let Ok(task) = next() {
                    // A panic fails its own request and no other.
                    let _ = catch_unwind(AssertUnwindSafe(|| task(&mut state)));
                }
            })?;
        }
        let capacity = threads * permits(BACKLOG) as usize;
        Ok(Self { tasks, budget: Arc::new(Semaphore::new(capacity)), capacity })
    }

    /// Runs `work`, which should take about `cost`, unless the caller has gone by then.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: Duration,
        work: impl FnOnce(&mut State) -> T + Send + 'static,
    ) -> Result<T, Error> {
        let permit = Arc::clone(&self.budget)
            .try_acquire_many_owned(permits(cost))
            .map_err(|_| Error::QueueFull)?;
        let (reply, outcome) = oneshot::channel();
        let task = move |state: &mut State| {
            if !reply.is_closed() {
                let result = work(state);
                drop(permit);
                let _ = reply.send(result);
            }
        };
        let _ = self.tasks.send(Box::new(task));
        outcome.await.map_err(|_| Error::Panicked)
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
